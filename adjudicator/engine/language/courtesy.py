"""Words that are plain courtesy, and so leave a move as sure as it was."""

import re

from adjudicator.engine.language.english import phrases

_EVERYONE = r"(?: (?:to )?(?:you )?(?:all|everyone|everybody|both|folks|guys|chaps|there|again))*"
_SEASON = "christmas|xmas|new year|holidays?|easter|birthday|weekend|week|evening|day|night|one"

GREETING = phrases(rf"""
    (?:hi|hiya|hello|hallo|hullo|hey|heya|howdy|yo|ahoy|greetings|dear|bonjour|hola|ciao|hej|moin\
        |ola|g'day){_EVERYONE}(?: (?:judge|adjudicator|gm|sirs?(?: or madam)?|madam|friends\
        |team|gang|people|gents|gentlemen))?
    (?:good |guten )?(?:morning|afternoon|evening|morgen|abend){_EVERYONE}|good day|zusammen
    guten tag|bonsoir|salut|voil[aà]|voici|buenos d[ií]as|buenas(?: tardes)?|buongiorno|salve
    ol[aá]|bom dia|hoi|servus|hei|cze[sś][cć]|dzie[nń] dobry|ahoj
    добрый (?:день|вечер)|привет|здравствуйте|γεια(?: σας)?
    こんにちは|こんばんは|你好|您好|안녕하세요
    שלום|مرحبا|नमस्ते
""")
SIGN_OFF = phrases(rf"""
    (?:many |big )?(?:thanks|thank you|thankyou|thanx|thx|tks|ty|ta|cheers|merci|danke|gracias\
        |grazie)(?: (?:very much|so much|a lot|a million|in advance|kindly|mate))?{_EVERYONE}\
        (?: for (?:your |the )?(?:patience|waiting|reminder|nudge|game|running (?:this|it\
        |the game)|organi[sz]ing(?: this)?|hosting))?
    (?:with )?(?:(?:very|kind|kindest|best|warm|warmest|friendly|many) )*(?:regards|wishes\
        |greetings){_EVERYONE}(?: from \w+(?: \w+)?)?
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
COURTESY = phrases(rf"""
    please|pls|plz|kindly|bitte|por favor|if you please|if you would|if i may|if you don't mind
    if (?:it is |is )?possible|would you(?=\?)|by the way|btw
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
    see (?:you|ya|u){_EVERYONE}(?: (?:soon|later|tonight|tomorrow|next week|(?:on )?\w+day|at \
        (?:the )?(?:club|pub)))*
    (?:speak|talk) soon
    i(?: am|'m| will be|'ll be) (?:out of the office|very busy|busy) (?:this|next) week
    (?:and |so )?(?:i )?(?:may|might) be slow(?: to (?:reply|answer))?|no hard feelings
    nothing personal|no offence|no offense|no problem|no worries|no need to \w+(?: me)?
    i meant to (?:reply|answer|write)(?: (?:yesterday|earlier|sooner))?|fingers crossed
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
    ^(?:turn|round) \d+$|^game [a-z]*\d+$|(?:i would|i'd) be (?:most )?grateful if you (?:c|w)ould
    on my behalf|no press(?: this (?:time|turn|round))?
    i meant this(?=:|$)|(?:[a-z]+'s )?(?:move|turn|orders?)(?: for)?,? (?:turn|round) \d+
    my three(?: cards)?(?: are)?(?=:|$)
    (?:please )?(?:excuse|forgive|pardon) (?:the |my |any )?(?:typos|brevity|english)|mrs|mr|ms|dr
    lol|haha+|ha|hehe+|heh|mwahaha+|[:;]-?[()dp]
""")
DEVICE = re.compile(
    r"\W*(?:sent (?:from|with|via|using|on the)|get outlook|get bluemail|dictated"
    r"|envoyé d\w*|enviado d\w*"
    r"|inviato da|verzonden|skickat från|wysłane z|von meinem|gesendet (?:von|mit))\b"
)
LEGAL = phrases(r"""
    confidential\w*|privileged|addressees?|(?:intended )?recipients?|disclaimer|unauthori[sz]ed
    (?:the|external|notify the|tell the) sender|in error|by mistake|delete (?:it|this)|virus\w*
    liability|registered (?:in|office|number|charity)|attachments?|caution
    outside (?:of )?(?:the|your) organi[sz]ation|consider the environment|before printing|prohibited
    (?:this|the) (?:e?-?mail|message|communication)|from outside|links|scanned
""")


def without(text: str) -> str:
    for kind in (COURTESY, SIGN_OFF, GREETING):
        text = kind.sub(" ", text)
    return " ".join(text.split())
