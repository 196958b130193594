<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:uuid:13823fc3-c4bf-5c17-97ae-f030ff7e636a</id>
<title>Games by mail</title>
<updated>2031-03-14T12:00:00Z</updated>
<author><name>The judge</name></author>
<link rel="self" href="feed.xml"/>
<link href="index.html"/>
<entry>
<id>urn:uuid:97b62f87-6fd2-5208-9e00-d0ff7abd65e7</id>
<title>bots-1630: the result</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-1630/index.html"/>
<summary>Won by Cy.</summary>
</entry>
<entry>
<id>urn:uuid:3d16ae40-fa4f-558f-9e77-3fface77b314</id>
<title>bots-1630: correction 1</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-1630/index.html#corrections"/>
<summary>The game master took the game back to just after step 12, undoing 2 steps.</summary>
</entry>
<entry>
<id>urn:uuid:5b6e568d-8df9-5b3e-ae4e-f7408c13490d</id>
<title>bots-1630: round 3</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-1630/turn-13.html"/>
<summary>Denmark repels Poland, on Ann&#39;s motion. Spain repels the German States, on Bob&#39;s motion. Denmark joins England, on Cy&#39;s motion.</summary>
</entry>
<entry>
<id>urn:uuid:1d6d7846-b7f0-591a-9e8a-601d849c2a96</id>
<title>bots-acquire: the result</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-acquire/index.html"/>
<summary>Won by Ann.</summary>
</entry>
<entry>
<id>urn:uuid:84f4a66a-9032-50ff-a5bf-2c53ce34c4dc</id>
<title>bots-acquire: correction 1</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-acquire/index.html#corrections"/>
<summary>The game master took the game back to just after step 12, undoing 2 steps.</summary>
</entry>
<entry>
<id>urn:uuid:00d44f11-0791-53f1-8fe0-948031bc6d32</id>
<title>bots-acquire: round 4</title>
<updated>2031-03-14T12:00:00Z</updated>
<link href="games/bots-acquire/turn-12.html"/>
</entry>
</feed>
