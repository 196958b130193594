<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:f69b073a-5a4d-53f4-b25f-e77110d6a77c</id>
<title>bots-1630: 1630 Something</title>
<updated>2031-03-14T12:00:00Z</updated>
<author><name>The judge</name></author>
<link rel="self" href="../../games/bots-1630/feed.xml"/>
<link href="../../games/bots-1630/index.html"/>
<entry>
<id>urn:uuid:97b62f87-6fd2-5208-9e00-d0ff7abd65e7</id>
<title>bots-1630: the result</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/index.html"/>
<summary>Won by Cy.</summary>
</entry>
<entry>
<id>urn:uuid:3d16ae40-fa4f-558f-9e77-3fface77b314</id>
<title>bots-1630: correction 1</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/index.html#corrections"/>
<summary>The game master took the game back to just after step 12, undoing 2 steps.</summary>
</entry>
<entry>
<id>urn:uuid:5b6e568d-8df9-5b3e-ae4e-f7408c13490d</id>
<title>bots-1630: round 3</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/turn-13.html"/>
<summary>Sweden defeats Poland. The German States repel the Netherlands. England defeats Denmark.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Cy&#39;s turn in round 3. Cy loses NET1 from a descendant stack. Cy sends an assassin to take ENG3 off Bob&#39;s stack. Cy stirs up unrest in the German States. Cy proposes that Sweden attack Poland, with a chance of 58% to win. Cy plays SWE1, and votes yes with 3. The motion passes, 3 to 0. The attacker rolls 5 and the defender 1. Sweden wins the battle, 9 to 4, and now has status 4. Poland is left with an army of 1. Cy discards 8 cards, face down.</p><p>Ann&#39;s turn in round 3. Ann loses NET1 from a descendant stack. Ann stirs up unrest in Poland. Ann gives a leader to the German States. Ann proposes that the Netherlands attack the German States, with a chance of 28% to win. Ann plays NET3, and votes yes with 8. Cy abstains. The motion passes, 8 to 0. The attacker rolls 1 and the defender 3. The German States win the battle, 6 to 3, and now have status 4. The Netherlands are left with no army. Ann discards 8 cards, face down.</p><p>Bob&#39;s turn in round 3. Bob sends an assassin to take NET3 off Cy&#39;s stack. Bob proposes that England attack Denmark, with a chance of 58% to win. Bob plays ENG3 and ENG1, and votes yes with 4. The motion passes, 4 to 0. The attacker rolls 5 and the defender 5. England wins the battle, 9 to 8, and now has status 5. Denmark is left with an army of 1. Bob discards 8 cards, face down.</p><p>End of round 3. Ann scores 8, Bob 10, Cy 8. The game ends, and the counters are shown: Ann held Austria, England, German States x2, Netherlands x2; Bob held Denmark, England x2, France, Spain, Sweden; Cy held Netherlands, Poland x2, Spain, Sweden x2.</p></div></content>
</entry>
<entry>
<id>urn:uuid:9c73aae0-f2ff-5336-864d-28ecc13f98e3</id>
<title>bots-1630: round 2</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/turn-9.html"/>
<summary>The German States repel the Netherlands. England defeats the Netherlands. Spain repels the Netherlands.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Ann&#39;s turn in round 2. Ann raises the army of the Netherlands. Ann proposes that the Netherlands attack the German States, with a chance of 58% to win. Ann plays NET3 and NET1, and votes yes with 6. The motion passes, 6 to 0. The attacker rolls 5 and the defender 6. The German States win the battle, 8 to 8, since a tie goes to the defender, and now have status 3. The Netherlands are left with no army. Ann&#39;s stack in the Netherlands turns descendant. Ann discards 7 cards, face down.</p><p>Bob&#39;s turn in round 2. Bob loses ENG1 from a descendant stack. Bob stirs up unrest in the Netherlands. Bob raises the army of England. Bob proposes that England attack the Netherlands, with a chance of 83% to win. Bob plays ENG3, and votes yes with 3. Ann abstains. The motion passes, 3 to 0. The attacker rolls 5 and the defender 2. England wins the battle, 9 to 3, and now has status 4. The Netherlands are left with no army. Bob discards 7 cards, face down.</p><p>Cy&#39;s turn in round 2. Cy sends an assassin to take ENG3 off Ann&#39;s stack. Cy stirs up unrest in the German States. Cy proposes that the Netherlands attack Spain, with a chance of 17% to win. Cy plays NET3 and NET1, and votes yes with 4. Ann abstains. The motion passes, 4 to 0. The attacker rolls 1 and the defender 1. Spain wins the battle, 4 to 2, and now has status 3. The Netherlands are left with no army. Cy&#39;s stack in the Netherlands turns descendant. Cy discards 5 cards, face down.</p><p>End of round 2. Ann scores 2, Bob 8, Cy 10. The markets open: Ann&#39;s has DEN1 DEN2 ENG3 FRA1 SPA1 SWE2 SWE2 SWE2; Bob&#39;s has AUS1 AUS2 ENG1 GER1 NET1 NET3 POL2 POL3; Cy&#39;s has AUS1 AUS1 ENG1 FRA1 GER2. Ann gives SWE3 for GER2 in Cy&#39;s market. Bob gives AUS3 for ENG3 in Ann&#39;s market. Cy gives DEN2 for POL3 in Bob&#39;s market. Ann picks up NET3 from Bob&#39;s market. Bob picks up DEN2 from their own market. Cy picks up POL2 from Bob&#39;s market. The markets&#39; last 18 cards are discarded. Leaders and unrest markers are removed. Cy is the first player of round 3.</p><p>Ann says: We are three bots. This line shows how public press looks.</p></div></content>
</entry>
<entry>
<id>urn:uuid:f5de3839-871a-55a3-b141-db1946919377</id>
<title>bots-1630: round 1</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/turn-5.html"/>
<summary>Denmark repels England. Sweden defeats the German States. England defeats the Netherlands. Cy takes the lead.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Ann starts with GER2, GER3 and NET2. Bob starts with DEN3, FRA3 and SPA2. Cy starts with NET3, POL2 and SPA2. Ann rolls 1, Bob 3, Cy 2. Bob is the first player of round 1.</p><p>Bob&#39;s turn in round 1. Bob sends an assassin to take NET3 off Cy&#39;s stack. Bob stirs up unrest in the German States. Bob proposes that England attack Denmark, with a chance of 42% to win. Bob plays ENG1, and votes yes with 1. The motion passes, 1 to 0. The attacker rolls 4 and the defender 6. Denmark wins the battle, 9 to 7, and now has status 3. England is left with no army. Bob&#39;s stack in England turns descendant. Bob discards 1 card, face down.</p><p>Cy&#39;s turn in round 1. Cy sends an assassin to take DEN3 off Bob&#39;s stack. Cy raises the army of Sweden. Cy proposes that Sweden attack the German States, with a chance of 72% to win. Cy plays SWE1 and SWE1, and votes yes with 2. The motion passes, 2 to 0. The attacker rolls 6 and the defender 2. Sweden wins the battle, 10 to 4, and now has status 3. The German States are left with an army of 1. Cy discards 1 card, face down.</p><p>Ann&#39;s turn in round 1. Ann sends an assassin to take FRA3 off Bob&#39;s stack. Ann raises the army of England. Ann proposes that England attack the Netherlands, with a chance of 42% to win. Ann plays ENG3, and votes yes with 3. Bob votes no with 1. The motion passes, 3 to 1. The attacker rolls 6 and the defender 2. England wins the battle, 9 to 5, and now has status 3. The Netherlands are left with no army. Ann discards 1 card, face down.</p><p>End of round 1. Ann scores 7, Bob 4, Cy 10. The markets open: Ann&#39;s has SWE1; Bob&#39;s has DEN3 FRA3 NET1; Cy&#39;s has GER1 NET3. Bob gives GER1 for SWE1 in Ann&#39;s market. Cy gives DEN1 for NET1 in Bob&#39;s market. Ann gives POL1 for NET3 in Cy&#39;s market. Bob picks up DEN3 from their own market. Cy picks up FRA3 from Bob&#39;s market. Ann picks up GER1 from their own market. The markets&#39; last 3 cards are discarded. Leaders and unrest markers are removed. Ann is the first player of round 2.</p></div></content>
</entry>
<entry>
<id>urn:uuid:c0de7151-6363-530f-bf70-b67dd4a466e1</id>
<title>bots-1630: the start</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="../../games/bots-1630/index.html"/>
<summary>1630 Something, with Ann, Bob and Cy.</summary>
</entry>
</feed>
