import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.mail.new_text import new_text, own_words, quoted_text

ANSWER = "Hi Ben,\n\nYes, in blue.\n\nBest,\nMara"
BEN = "Ben <ben@example.org>"
ATTRIBUTIONS = [
    f"On Mon, Mar 2, 2026 at 10:00\u202fAM {BEN} wrote:",
    "On Mon, Mar 2, 2026 at 10:00 AM Ben <\nben@example.org> wrote:",
    "On Mon, Mar 2, 2026 at 10:00 AM Ben <ben@example.org\n> wrote:",
    f"Am Mo., 2. März 2026 um 10:00 Uhr schrieb {BEN}:",
    f"Le lun. 2 mars 2026 à 10:00, {BEN} a\nécrit\xa0:",
    "El lun, 2 mar 2026 a las 10:00, Ben (<ben@example.org>) escribió:",
    f"Il giorno lun 2 mar 2026 alle ore 10:00 {BEN} ha scritto:",
    f"Em seg., 2 de mar. de 2026 às 10:00, {BEN} escreveu:",
    f"Op ma 2 mrt 2026 om 10:00 schreef {BEN}:",
    f"pon., 2 mar 2026 o 10:00 {BEN} napisał(a):",
    f"пн, 2 мар. 2026\u202fг. в 10:00, {BEN}:",
    f"{BEN}, 2 Mar 2026 Pzt, 10:00 tarihinde şunu yazdı:",
    f"{BEN} 于2026年3月2日周一 10:00写道：",
    f"2026年3月2日(月) 10:00 {BEN}:",
    f"2026/03/02 10:00、{BEN}のメール:",
    f"2026년 3월 2일 (월) 오전 10:00, {BEN}님이 작성:",
    f"Vào Th 2, 2 thg 3, 2026 vào lúc 10:00 {BEN} đã viết:",
    f"2026. 3. 2. 오전 10:00, {BEN} 작성:",
    f"เมื่อ 2 มี.ค. 2569 เวลา 10:00 {BEN} เขียนว่า:",
    f"2026. márc. 2., 10:00 időpontban {BEN} írta:",
    f"{BEN} schrieb am Mo., 2.\nMärz 2026, 10:00:",
    f"Il giorno 2 mar 2026, alle ore 10:00, {BEN} ha\nscritto:",
    f"{BEN} hat am 02.03.2026 10:00 CET geschrieben:",
    f"Wiadomość napisana przez {BEN} w dniu 02.03.2026, o godz. 10:00:",
    f"On Mar 2, 2026,\nat 10:00,\n{BEN} wrote:",
    f"On Mon, 2 Mar 2026 10:00:00 +0100 {BEN} wrote",
]
HEADER_BLOCKS = [
    f"________________________________\nFrom: {BEN}\nSent: Monday\nTo: Mara\nSubject: Mugs",
    "-----Ursprüngliche Nachricht-----\nVon: Ben\nGesendet: Montag\nAn: Mara\nBetreff: Becher",
    f"*De :* {BEN}\n*Envoyé :* lundi\n*À :* Mara\n*Objet :* Tasses",
    f"发件人: {BEN}\n发送时间: 2026年3月2日\n收件人: Mara\n主题: 杯子",
    f"差出人: {BEN}\n送信日時: 2026年3月2日\n宛先: Mara\n件名: マグ",
    f"보낸 사람: {BEN}\n보낸 날짜: 2026년 3월 2일\n받는 사람: Mara\n제목: 머그",
    f"Date: Mon, 2 Mar 2026 10:00:00 +0100\nSubject: Mugs\nFrom: {BEN}\nTo: Mara",
    f"De la: {BEN}\nTrimis: luni, 2 martie 2026 10:00\nCătre: Mara\nSubiect: Căni",
    f"Gönderen: {BEN}\nGönderildi: 2 Mart 2026 10:00\nKime: Mara\nKonu: Kupalar",
    f"From: {BEN}\nSent: 2 March 2026 10:00",
    "From: Ben Okafor/Kiln on 03/02/2026 10:00 AM\nTo: Mara Ruiz/Shop\ncc:\nSubject: Mugs",
    "Ben Okafor\n03/02/2026 10:00 AM\nTo: Mara Ruiz/Shop\ncc:\nSubject: Mugs",
    f"{BEN} on 03/02/2026 10:00:00 AM\nPlease respond to Ben\nTo: Mara\ncc:\nSubject: Mugs",
]


@pytest.mark.parametrize("prefix", ["> ", "| ", ""])
@pytest.mark.parametrize("introduction", ATTRIBUTIONS)
def test_a_reply_splits_at_its_attribution(introduction, prefix):
    text = f"{ANSWER}\n\n{introduction}\n\n{prefix}In blue?"
    assert (new_text(text), own_words(text), quoted_text(text)) == (ANSWER, ANSWER, "In blue?")


@pytest.mark.parametrize(
    "introduction",
    ["On Mon, Mar 2, Ben Okafor\n<ben@example.org>\nwrote:", f"Ar 2 Márta 2026 ag 10:00, scríobh\n{BEN}:"],
)
def test_marked_lines_vouch_for_a_wrapped_attribution_with_no_year_or_no_known_word(introduction):
    assert new_text(f"{ANSWER}\n\n{introduction}\n> In blue?", "Re: Mugs") == ANSWER


@pytest.mark.parametrize("headers", HEADER_BLOCKS)
def test_a_reply_splits_at_copied_headers(headers):
    text = f"{ANSWER}\n\n{headers}\n\nIn blue?\n\n{headers}\n\nOlder words"
    assert (new_text(text, "Re: Mugs"), quoted_text(text)) == (ANSWER, "In blue?")


@pytest.mark.parametrize(
    "footer",
    [
        "-- \nMara Ruiz\nPottery",
        "Sent from my iPhone",
        "Hent Outlook til iOS<https://aka.ms/app>",
        "Sent from Pigeon<https://example.com/>",
        "Dikirim dari iPhone saya",
        "__\nClay mailing list\nhttps://lists.example.org/listinfo/clay",
        "Get Outlook for iOS<https://example.com/app>",
        "\t[[alternative HTML version deleted]]",
        "______________\nClay mailing list\nhttps://lists.example.org/listinfo/clay",
        "This email is confidential and meant for its intended recipient. If it reached you in error,\n"
        "tell us and delete it; any other use is prohibited.",
    ],
)
def test_footers_go_and_the_sign_off_stays(footer):
    assert new_text(f"{ANSWER}\n\n{footer}") == ANSWER


@pytest.mark.parametrize(
    "text",
    [
        "Thanks!\n\nOne more thing:\n-mugs\n-plates\n\n---\n\nAnd bowls.",
        "My trip:\nFrom: Lisbon\nTo: Oslo\nDate: 2 March 2026\n\nCan you deliver after?",
        "On 2 March 2026 the courier wrote:\nparcel lost\n\nWhat now?",
        "Hello,\n\nOn 2 March 2026 at 10:00 the courier wrote:\nparcel lost\n\nWhat now?",
        f"I got this:\n\nFrom: {BEN}\nTo: me\nSubject: Pay now\n\nPay!\n\nIs it from you?",
        "First point\n--\nCan you also send plates?",
        "Hello\n\nGet your phone ready",
        "The photo is attached.\nSent from my phone because the laptop died",
        "It fails:\n\n> install(clay)\nError 4\n\nWhy?",
        "Hello\n>From the start it leaked.",
        "-- \nI typed this in the signature",
        "Hi,\n\nThis email is confidential, as the offer is not public yet. Please keep the price between us until "
        "the board has met next week.",
    ],
)
def test_the_authors_words_are_never_taken_for_a_quote_or_footer(text):
    assert new_text(text, "Mugs") == text


@pytest.mark.parametrize("below", ["", f"\n\n{ATTRIBUTIONS[0]}\n> In blue?"])
@pytest.mark.parametrize(
    "words",
    [
        "It fails\n\n> install(clay)\nError 4",
        "The till says:\n\n> Card declined",
        "Quantity\n>500 mugs",
        "I wrote to billing@example.com on 3 March 2026 and got this:\n> No refund\nWhy?",
        "Please ship to\n--\nBen Okafor\n1 Kiln Lane",
        "My order:\n\n--\n2 mugs",
        "こんにちは\n\n--\n青はありますか？",
        "Hi,\n-- \nCan you send three?",
        "Did it arrive?\nSent from my Gmail account last week",
        "The file is there.\nSent via Gmail, check your spam folder",
        "The refund was\nsent by phone banking",
        "The contract\nSent via Parcel<https://example.com/t-4471>",
        "Hai\nDikirim dari Gmail kemarin, tolong cek folder spam",
        f"Please book this.\n\nFrom: {BEN}\nDate: 5 March 2026 10:00\n\nCan you confirm?",
        "We meet on 5 March 2026 at 10:00\nFrom: Ben\nTo: All\nSubject: Agenda\n\nCan you confirm?",
        "Budget\n\n>$500 is too much",
        "Yes.\n-- \nMara\n\nCan you also send plates?",
        "Two wordings\n\n--- Original ---\nBlue mug\n\n--- New ---\nAzure mug",
        "Note\n\n2026-03-02 10:00 GMT+01:00 is the deadline\n\nCan you make it?",
        "Use these.\nFrom: shop@example.com\nTo: customers\nSubject: Sale\n\nCan it go today?",
        "The class\n\nDate: 2 March 2026\nFrom: 10:00\nTo: 12:00\nSubject: Glazing\n\nCan you come?",
        "Hello,\n\nOn 2 March 2026 at 10:00 I wrote to Ana:\nplease cancel\n\nWhat now?",
        "Hallo,\n\nam 2. März 2026 um 10:00 schrieb ich Ihnen:\nBitte stornieren\n\nWas nun?",
        "Bonjour,\n\nLe 2 mars 2026 à 10h00, je vous ai écrit :\nannulez\n\nEt maintenant ?",
    ],
)
def test_a_reply_keeps_words_that_look_like_a_quote_or_footer(words, below):
    assert new_text(words + below, "Re: Mugs").split() == words.split()


@pytest.mark.parametrize("words", ["At 10 suits me", "A 20 cm pot please", "2026年3月5日でお願いします"])
@pytest.mark.parametrize("introduction", [f"{BEN} wrote on 2 Mar 2026:", f"{BEN} 于2026年3月2日周一 10:00写道："])
def test_a_line_that_opens_like_an_attribution_is_not_joined_to_one(words, introduction):
    assert new_text(f"{words}\n{introduction}\n> When?", "Re: Mugs") == words


@pytest.mark.parametrize("gap", [" ", "--- ", ""])
def test_words_on_the_attributions_own_line_are_kept(gap):
    assert own_words(f"Yes, in blue.{gap}{ATTRIBUTIONS[0]}\n> In blue?", "Re: Mugs") == "Yes, in blue."


@pytest.mark.parametrize(
    "quote", [f"{HEADER_BLOCKS[0]}\n\nWhich? 4471", f"{ATTRIBUTIONS[0]}\n> Which? 4471\n> > Older"]
)
@pytest.mark.parametrize("hint", ["Answered in your text.", "Antworten stehen unten.", "回复见下文。"])
def test_answers_typed_into_a_quote_are_kept_on_a_hint(hint, quote):
    assert new_text(f"{hint}\n\n{quote}", "Re: Mugs").endswith("Which? 4471")
    assert own_words(f"{hint}\n\n{quote}", "Re: Mugs") == hint


@pytest.mark.parametrize(
    ("words", "introduction"),
    [
        ("好的。", f"{BEN} 于2026年3月2日周一 10:00写道："),
        ("Ja tack.", f" Den 2 mars 2026 kl. 10:00 skrev {BEN}:"),
        ("Gracias !!", f"    En lunes, 2 de marzo de 2026 10:00:00 CET, {BEN} escribió:"),
        ("El 5 de mayo de 2026 abrimos", "\nBen escribió:"),
        ("2026年3月5日でお願いします", "\nBen さんは書きました:"),
    ],
)
def test_words_that_touch_an_attribution_are_kept_in_other_languages(words, introduction):
    assert own_words(f"{words}{introduction}\n> In blue?", "Re: Mugs") == words


@pytest.mark.parametrize("subject", ["Re: Mugs", "Re: Pay now or later?", ""])
def test_a_message_that_a_reply_announces_is_kept_with_the_words_below_it(subject):
    text = f"I got this:\n\nFrom: {BEN}\nSent: Monday 10:00\nSubject: Pay now\n\nPay!\n\nIs it from you?"
    assert (new_text(text, subject), own_words(text, subject)) == (text, "I got this:")


def test_a_colon_before_a_picture_does_not_make_the_history_new():
    text = f"Here is the error:\n\nFrom: {BEN}\nSent: Monday 10:00\nSubject: RE: Mugs\n\nWhat does it say?"
    assert (new_text(text, "Re: Mugs"), quoted_text(text)) == ("Here is the error:", "What does it say?")


@pytest.mark.parametrize(
    "doubtful",
    [
        "On 2 March 2026 at 10:00, Ben at the Shop wrote:\nRefund me.",
        "From: Ben Okafor\nSent: Monday\nTo: Mara\nSubject: Mugs\n\nRefund me.",
        f"From: {BEN}\nDate: 2 March 2026 10:00\n\nRefund me.",
        "-- \nMara\nHow did I do today?",
    ],
)
def test_doubtful_words_are_new_text_but_not_surely_the_authors(doubtful):
    text = f"Yes.\n\n{doubtful}"
    assert (new_text(text, "Re: Mugs").split(), own_words(text, "Re: Mugs")) == (text.split(), "Yes.")


def test_a_greeting_alone_is_not_all_that_the_author_wrote():
    text = f"Hallo,\n\nIhr Kollege {BEN} hat am 02.03.2026 um 10:00 geschrieben:\nkein Bestand\n\nWas nun?"
    assert new_text(text, "Re: Mugs").endswith("Was nun?")
    assert new_text(text.replace("Hallo,", "Highly appreciated,"), "Re: Mugs") == "Highly appreciated,"


def test_answers_below_an_old_gmail_attribution_that_wraps_are_kept():
    text = "Hi\n\n2026-03-02 10:00 GMT+01:00 Ben Okafor\n<ben@example.org>:\n> Which order?\n4471"
    assert new_text(text, "Re: Mugs") == "Hi\n\n4471"


def test_the_line_above_an_attribution_and_a_postscript_are_kept():
    assert new_text(f"On 5 May 2026 we reopen.\n{BEN} wrote:\n> When?") == "On 5 May 2026 we reopen."
    assert new_text("Yes.\n-- \nMara\nP.S. Order 4471") == "Yes.\nP.S. Order 4471"


def test_answers_between_quoted_lines_are_kept():
    text = f"{ATTRIBUTIONS[0]}\n[snip]\n> Which order?\n\n4471\n\n> Which colour?\nBlue\n> > Older\n"
    assert new_text(text, "Re: Mugs") == own_words(text) == "4471\n\nBlue"
    assert quoted_text(text) == "Which order?\n\nWhich colour?"


def test_answers_typed_into_an_unmarked_quote_are_kept_but_are_no_style_sample():
    text = f"My answers are inline.\n\n{HEADER_BLOCKS[0]}\n\nWhich order? 4471"
    assert new_text(text, "RE: Mugs").endswith("Which order? 4471")
    assert own_words(text, "RE: Mugs") == "My answers are inline."


@pytest.mark.parametrize(
    ("subject", "forward"),
    [
        ("", f"---------- Forwarded message ---------\nFrom: {BEN}\n\nOrder 4471"),
        ("", f"> Begin forwarded message:\n>\n> From: {BEN}\n>\n> Order 4471"),
        ("", "------ Forwarded by Ana/Shop on 03/02/2026 10:00 AM ------\n\nOrder 4471"),
        ("WG: Becher", f"{HEADER_BLOCKS[1]}\n\nOrder 4471"),
        ("Fwd: Mugs", f"{ATTRIBUTIONS[0]}\n> Order 4471"),
    ],
)
def test_a_forward_is_new_text_but_not_the_authors_own(subject, forward):
    text = f"Can you help?\n\n{forward}"
    assert (new_text(text, subject), own_words(text, subject)) == (text, "Can you help?")


def test_a_mail_that_quotes_nothing_has_no_quoted_text():
    assert quoted_text(ANSWER) == ""


PROSE = st.lists(st.from_regex(r"[A-Za-zäñ我][a-z ,]{0,30}[a-z][.?!]", fullmatch=True), min_size=1, max_size=5)
MARKS = ["", ">", "> x", "|", "-- ", "--", "<", "From: a@b.example", "To: x", "cc:", "Subject: x", "[...]", "1:"]
LINES = st.lists(st.sampled_from(MARKS + ATTRIBUTIONS + HEADER_BLOCKS) | st.text(max_size=9), max_size=12)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(PROSE, PROSE, st.sampled_from(ATTRIBUTIONS))
def test_any_answer_and_question_are_recovered(answer, question, attribution):
    text = "\n".join([*answer, "", attribution, *(f"> {line}" for line in question)])
    assert (new_text(text, "Re: x"), quoted_text(text)) == ("\n".join(answer), "\n".join(question))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(LINES, st.sampled_from(["", "Re: x", "Fwd: x"]))
def test_nothing_is_invented_and_own_words_are_part_of_the_new_text(lines, subject):
    text = "\n".join(lines)
    assert set(own_words(text, subject).split()) <= set(new_text(text, subject).split()) <= set(text.split())
    assert len(quoted_text(text)) <= 2 * len(text)


def calls_made(text):
    calls = []
    sys.setprofile(lambda *_: calls.append(None))
    try:
        new_text(text)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("line", [*MARKS, "> a\nb", f"{ATTRIBUTIONS[0]}\n> a", "Sent from my iPhone"])
def test_work_grows_in_step_with_the_text(line):
    assert calls_made(f"{line}\n" * 800) < 5 * calls_made(f"{line}\n" * 200)
