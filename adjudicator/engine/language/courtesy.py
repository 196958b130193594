"""Words that are plain courtesy, and so leave a move as sure as it was.

The long patterns are compiled on first use, since a mail of bare orders has no need of them.
"""

import re

from adjudicator.engine.language.english import any_of, has_stop_word, listing, phrases

_EVERYONE = r"(?: (?:to )?(?:you )?(?:all|everyone|everybody|both|folks|guys|chaps|there|again))*"
_SEASON = "christmas|xmas|new year|holidays?|easter|birthday|weekend|week|evening|day|night|one"

ADDRESSEES = frozenset(
    listing("""
        all, everyone, everybody, folks, guys, chaps, friends, team, gang, people, gents, gentlemen,
        ladies, judge, adjudicator, gm, madam, mate
    """)
)
"""Beside the other players' names, whom a greeting can be for."""
_GREETING = any_of(rf"""
    (?:hi|hiya|hello|hallo|hullo|hey|heya|howdy|yo|ahoy|greetings|dear|bonjour|hola|ciao|hej|moin\
        |ola|g'day){_EVERYONE}(?: sirs?(?: or madam)?| list)?
    (?:good |guten )?(?:morning|afternoon|evening|morgen|abend){_EVERYONE}|good day|zusammen
    guten tag|bonsoir|salut|voil[aà]|voici|buenos d[ií]as|buenas(?: tardes)?|buongiorno|salve
    ol[aá]|bom dia|hoi|servus|hei|cze[sś][cć]|dzie[nń] dobry|ahoj
    добрый (?:день|вечер)|привет|здравствуйте|γεια(?: σας)?
    こんにちは|こんばんは|你好|您好|안녕하세요
    שלום|مرحبا|नमस्ते
""")
_SIGN_OFF = any_of(rf"""
    (?:with )?(?:many |big |much )?(?:thanks|thank you|thankyou|thanx|thx|tks|ty|ta|cheers|merci\
        |danke|gracias|grazie)(?: (?:very much|so much|a lot|a million|in advance|kindly))?\
        {_EVERYONE}\
        (?: for (?:your |the )?(?:patience|waiting|reminder|nudge|game|help|time|running (?:this|it\
        |the game)|organi[sz]ing(?: this)?|hosting))?
    ^\W*(?:my )?(?:best|love)(?=,|\W*$)|hth|kr|season's greetings
    (?:with )?(?:(?:very|kind|kindest|best|warm|warmest|friendly|many) )*(?:regards|wishes\
        |greetings){_EVERYONE}(?: from)?
    all the best|yours(?: (?:sincerely|faithfully|truly|ever))?|sincerely|respectfully|cordially
    (?:best|love) to (?:you )?all|night all|yrs|warmly|rgds|brgds|br|v/r|vr|atb
    (?:(?:viele|liebe|beste|mit freundlichen) )?gr(?:ü|ue|u)(?:ß|ss)(?:en?)?|mfg|lg|vg|saludos
    cordialement|amicalement|met vriendelijke groet(?:en)?|groetjes|groeten|groet|mvh|pozdrawiam
    [aà] bient[oô]t|bien [aà] vous|bises|tsch[uü](?:ss|ß)|bis (?:bald|dann)|hasta (?:luego|pronto)
    un abrazo|saluti|obrigad[oa]|tack|takk|kiitos|спасибо|\u0441 уважением
    よろしくお願い(?:いた)?します|ありがとう(?:ございます)?|谢谢|감사합니다
    (?:bye|goodbye|cheerio|toodles|ttfn|ttyl|cya|laters|good ?night){_EVERYONE}(?: for now)?
    take care{_EVERYONE}|(?:keep|stay) (?:well|safe|warm){_EVERYONE}|xx+|xo+
""")
_COURTESY = any_of(rf"""
    please|pls|plz|kindly|bitte|por favor|if you please|if you would|if i may|if you don't mind
    if (?:it is |is )?possible
    (?:can|could|would|will) you(?: please| kindly)?|by the way|btw
    (?:so |very |really )?(?:sorry|apologies|my apologies|apols|soz)(?: (?:for|about) (?:the |my \
        |this )?(?:long |slight |short )?(?:delay|wait|hold[- ]?up|silence|late (?:reply|answer\
        |response|move)|slow (?:reply|response)|being (?:so )?(?:late|slow)|(?:bad |poor )?english\
        |typos|keeping you(?: all)? waiting|holding (?:you|things|everyone|everybody)(?: all)? up)\
        | to hold (?:you|things|everyone|everybody)(?: all)? up| to (?:keep|have kept) (?:you\
        |everyone)(?: all)? waiting| to be (?:so )?(?:late|slow)| (?:i'm |i am |this is |it's )\
        (?:so |a bit )?late)?{_EVERYONE}
    (?:good luck|best of luck|gl|glhf|gg|good game|great game|well played|wp|nice move|good move\
        |nice one|well done|congratulations|congrats|have fun|enjoy){_EVERYONE}
    (?:merry|happy|(?:have|enjoy) (?:a|the|your)(?: (?:good|great|nice|lovely))?) \
        (?:{_SEASON}){_EVERYONE}
    hope (?:that )?(?:you(?:'re| are)?(?: all)?|all(?: is|'s)?|everyone(?: is|'s)?)(?: are)? \
        (?:keeping |doing )?(?:well|ok|fine|good)
    how are (?:you|things)(?: all)?\??|how(?:'s| is) (?:everyone|it going)\??
    see (?:you|ya|u){_EVERYONE}(?: (?:soon|later|tonight|tomorrow|next week\
        |(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|at (?:the )?(?:club|pub)))*
    (?:speak|talk) soon
    no hard feelings|nothing personal|no offence|no offense|no problem|no worries|fingers crossed
    ^(?:ok|okay|right|righto|alright|all right|well|so|oh|ah|now|anyway)(?: then)?(?=[,.!]|$)
    here goes(?: nothing)?|here we go|here you (?:go|are)|over to (?:you|the next player)
    your (?:turn|move|go)
    (?:that's|that is|thats) (?:all|it|me|my (?:turn|move|go))(?: (?:done|from me|for me|for now\
        |for today|for this turn))*
    (?:i'm |i am |all )?done|end of (?:my )?turn|end (?:my )?turn|nothing else|over and out
    (?:here (?:is|are) |here's |herewith )?my (?:orders?|moves?|turn|go|reply|answer|choices?\
        |decision|instructions)(?: (?:for|in) (?:this|the) (?:turn|round))?(?: (?:is|are))?\
        (?: (?:as follows|below|at the bottom|attached|in the attach(?:ed file|ment)))?
    (?:orders?|moves?) (?:below|follow|as follows|attached)|as follows
    (?:when|once) (?:it gets to me|it comes (?:round )?to me|it's my (?:turn|go)|it is my (?:turn\
        |go)|my turn comes)
    (?:i would|i'd) be (?:most )?grateful if you (?:c|w)ould
    on my behalf|no press(?: this (?:time|turn|round))?
    (?:please )?(?:excuse|forgive|pardon) (?:the |my |any )?(?:typos|brevity|english)|mrs|mr|ms|dr
    lol|haha+|ha|hehe+|heh|mwahaha+|[:;]-?[()dp]
    [\u263a\U0001f600-\U0001f604\U0001f609\U0001f60a\U0001f642\U0001f44d]
""")
_FOOTER = re.compile(
    r"(?i)\W*(?:sent (?:from|with|via|using|on)|get (?:outlook|bluemail)|envoy[ée] d\w+"
    r"|enviado d\w+|inviato da\w*|verzonden \w+|verstuurd \w+|skickat från|sendt fra|wysłane z"
    r"|lähetetty|odesláno z|(?:diese nachricht wurde )?von meinem"
    r"|gesendet (?:von|mit)"
    r"|(?:obtenir|télécharger|obtener|obter|ottieni) outlook|outlook für"
    r"|отправлено (?:\u0441|из))\b"
    r"|\w+から送信|发自我的|從我的"
)
_IN_A_FOOTER = frozenset(
    listing("""
        my, the, a, an, phone, mobile, cell, smartphone, tablet, device, app, mail, email, secure,
        all, new, for, on, with, from, via, go, network, wireless, powered, by, mon, pour, depuis,
        de, mi, para, meu, do, mio, per, mijn, voor, min, för, til, mojego, mého, meinem, mit, der,
        für, gesendet, herunterladen, appareil, dispositivo, teléfono, моего, для, устройства
    """)
)
LEGAL = phrases(r"""
    confidential\w*|privileged|addressees?|recipients?|disclaimer|unauthori[sz]ed|sender|virus\w*
    liability|registered (?:in|office|number|charity)|attachments?|caution|prohibited|external
    from outside|organi[sz]ation|consider the environment|before printing|links|scanned
""")


def without(text: str) -> str:
    """Return the text without its courtesy."""
    for kind in (_COURTESY, _SIGN_OFF, _GREETING):
        text = phrases(kind).sub(" ", text)
    return " ".join(text.split())


def without_greeting(text: str) -> str:
    return phrases(_GREETING).sub("", text)


def has_sign_off(text: str) -> bool:
    return bool(phrases(_SIGN_OFF).search(text))


def is_wish(text: str) -> bool:
    """Return whether the text has courtesy that is said to somebody, as against 'please'."""
    text = re.sub(r"(?i)\b(?:pl(?:ease|s|z)|kindly|thanks|thank you)\b", " ", text)
    return without(text) != " ".join(text.split())


def is_footer(line: str) -> bool:
    """Return whether a mail program wrote the line, as in 'Sent from my iPhone'."""
    if len(line) > 100 or not (found := _FOOTER.match(line)) or has_stop_word(line):
        return False
    rest = re.sub(r"\S*https?:\S*", " ", without(line[found.end() :]))
    return all(not word.islower() or word in _IN_A_FOOTER for word in re.findall(r"\w+", rest))
