"""The organiser's commands in everyday words."""

from tests.club.helpers import create_league, master

MEANT = {
    "Please keep Ann and Bob at separate tables": "league apart spring Ann and Bob",
    "Take 2 points off Cy in the league because he was late": (
        "league penalty spring Cy 2 because he was late"
    ),
    "spring-r1t1 is going to be played in the pub": "league elsewhere spring-r1t1",
    "The result of spring-r1t1 is Bob $41,200, Ann $38,000 and Cy $29,500": (
        "league result spring-r1t1 Bob 41200, Ann 38000, Cy 29500"
    ),
    "Bob is going to be the new organiser": "masters add Bob",
    "Could I have the results as a spreadsheet?": "export results",
    "Please invite di@example.org to our club": "members invite di@example.org",
    "Bob asked me to delete his data": "members erase Bob",
    "Set up a new season called autumn, same as spring": "league create autumn like spring",
    "Invite all the members to spring": "league invite spring all",
}


def test_an_organisers_request_is_proposed(club):
    create_league(club, 3), club.run()
    hello = master(club, "masters")
    read = {one: club["GM"].reply(one, hello).head["X-Adjudicator-Read"] for one in MEANT}
    assert {one: " ".join((line or "").split()) for one, line in read.items()} == MEANT
