import random
from decimal import Decimal

import pytest

from agents.advisor.parsing.answers import ParsedAnswers, parse_answers
from agents.advisor.profile import Profile

AGE, INCOME, WORK, DEPOSIT = "age", "income_monthly", "employment_type", "deposit"
NOBODY = Profile()
KNOWN = Profile(age=28, income_monthly=45000, employment_type="salaried")


@pytest.mark.parametrize("asked", [None, AGE, INCOME, WORK])
@pytest.mark.parametrize(
    "text",
    [
        "I'm 28, salaried, 45k a month",
        "28, salaried, 45000",
        "28 salaried 45000",
        "28,salaried,45000",
        "45000, salaried, 28",
        "28M, salaried, 45k pm",
        "28yo salaried earning Rs. 45,000/- p.m.",
        "Age: 28; Income: ₹45,000; Employment: Salaried",
        "age-28 salary-45000 salaried",
        "I am a twenty-eight year old employee and I make forty five thousand",
        "salaried, income 45k 28 years old",
        "I work at a bank, 5.4 LPA, 28 years",
        "I'm 28 with 5 years of experience, salaried, my CTC is 5.4 lakh",
        "Can I get a 5 lakh loan for 3 years? I'm 28, salaried and earn 45k",
        "My wife is 25 and earns 30k. I'm 28, salaried, on 45000 a month",
        "I'm 28, salaried, salary 45k rent 12k",
        "২৮, salaried, ৳৪৫,০০০",
        "उम्र 28, तनख़्वाह 45 हज़ार, नौकरी करता हूँ",
        "मैं २८ साल का हूँ, वेतनभोगी, महीने के पैंतालीस हज़ार कमाता हूँ",
        "meri umar 28 hai, naukri karta hu, salary 45 hazaar",
        "எனக்கு 28 வயது, மாதச் சம்பளம் 45 ஆயிரம், வேலை செய்கிறேன்",
        "வயது இருபத்தெட்டு, தனியார் வேலை, சம்பளம் நாற்பத்தைந்தாயிரம்",
        "enakku 28 vayasu, private job, maasam 45k sambalam",
    ],
)
def test_several_answers_in_one_sentence(text, asked):
    assert parse_answers(text, asked, NOBODY) == ParsedAnswers(
        {AGE: 28, INCOME: 45000, WORK: "salaried"}
    )


@pytest.mark.parametrize(
    ("text", "asked", "values"),
    [
        ("age 30 income 6 lakh per annum", None, {AGE: 30, INCOME: 50000}),
        ("12 LPA", None, {INCOME: 100000}),
        ("12lpa", AGE, {INCOME: 100000}),
        ("my annual income is 3,60,000", None, {INCOME: 30000}),
        ("I earn 600000 a year", INCOME, {INCOME: 50000}),
        ("600000/year", INCOME, {INCOME: 50000}),
        ("yearly 5 lakh", INCOME, {INCOME: Decimal("41666.66")}),
        ("सालाना 6 लाख", INCOME, {INCOME: 50000}),
        ("साल के 6 लाख", INCOME, {INCOME: 50000}),
        ("ஆண்டு வருமானம் 6 லட்சம்", None, {INCOME: 50000}),
        ("50k a month, that is 6 lakh a year", INCOME, {INCOME: 50000}),
        ("1.5 lakh", INCOME, {INCOME: 150000}),
        ("1.5 lakh", DEPOSIT, {DEPOSIT: 150000}),
        ("डेढ़ लाख", DEPOSIT, {DEPOSIT: 150000}),
        ("৫০০০০ টাকা", INCOME, {INCOME: 50000}),
        ("it comes to about 45000 I guess", INCOME, {INCOME: 45000}),
        ("28", AGE, {AGE: 28}),
        ("২৮", AGE, {AGE: 28}),
        ("17 years", AGE, {AGE: 17}),
        ("twelve", AGE, {AGE: 12}),
        ("thirty five", AGE, {AGE: 35}),
        ("tees", AGE, {AGE: 30}),
        ("just turned 21 last week", AGE, {AGE: 21}),
        ("I'm 45", INCOME, {AGE: 45}),
        ("I earn 45000", AGE, {INCOME: 45000}),
        ("I earn 60k and can deposit 2 lakh", None, {INCOME: 60000, DEPOSIT: 200000}),
        ("I have 3 lakh to invest for 5 years", None, {DEPOSIT: 300000}),
        ("a 5 lakh loan on 40k salary", None, {INCOME: 40000}),
        ("can I get a loan with 40k a month", None, {INCOME: 40000}),
        ("can I get a credit card with 40k a month", None, {INCOME: 40000}),
        ("my credit score is 750 and I'm 40", None, {"credit_score": 750, AGE: 40}),
        ("I am a father of two, 35 years old", None, {AGE: 35}),
        ("45k a month deposit 1 lakh", None, {INCOME: 45000, DEPOSIT: 100000}),
        ("I have 2 kids and earn 40k", None, {INCOME: 40000}),
        ("I live with my parents, 24, 30k a month", None, {AGE: 24, INCOME: 30000}),
        ("I earn 45k what documents are required", None, {INCOME: 45000}),
        ("I was wondering what I get at age 25", None, {AGE: 25}),
        ("no income", None, {INCOME: 0}),
        ("I don't earn anything", INCOME, {INCOME: 0}),
        ("nothing", INCOME, {INCOME: 0}),
        ("zero", INCOME, {INCOME: 0}),
        ("0", DEPOSIT, {DEPOSIT: 0}),
        ("कोई आय नहीं है", INCOME, {INCOME: 0}),
        ("வருமானம் இல்லை", INCOME, {INCOME: 0}),
        ("19, student, no income", AGE, {AGE: 19, WORK: "student", INCOME: 0}),
        ("self employed", WORK, {WORK: "self-employed"}),
        ("business", WORK, {WORK: "self-employed"}),
        ("I work as a freelancer", None, {WORK: "self-employed"}),
        ("I'm not salaried, I run a shop", WORK, {WORK: "self-employed"}),
        ("retired government employee", WORK, {WORK: "retired"}),
        ("I don't have a job", WORK, {WORK: "unemployed"}),
        ("मैं छात्र हूँ", None, {WORK: "student"}),
        ("சுயதொழில்", WORK, {WORK: "self-employed"}),
    ],
)
def test_answers(text, asked, values):
    assert parse_answers(text, asked, NOBODY) == ParsedAnswers(values)


@pytest.mark.parametrize("asked", [None, AGE, INCOME, DEPOSIT])
@pytest.mark.parametrize(
    "text",
    [
        "I need a loan of 5 lakh",
        "for 5 years",
        "a home loan for 20 years",
        "25 years of experience",
        "my father is 60",
        "my 60 year old father earns 50k",
        "my son's age is 19 and he is a student",
        "my car is 15 years old",
        "my EMI is 12000 a month",
        "I can save 5000 a month",
        "is the minimum age 21?",
        "a student loan at 9%",
        "a loan to start a business",
        "compare the top 3 cards",
        "मेरे पिता की उम्र 60 है",
        "मुझे 20 साल का लोन चाहिए",
        "5 लाख का लोन 5 साल के लिए",
        "என் அப்பாவுக்கு 60 வயது",
        "",
    ],
)
def test_other_numbers_stay_out_of_the_profile(text, asked):
    assert parse_answers(text, asked, NOBODY) == ParsedAnswers()


@pytest.mark.parametrize("asked", [None, DEPOSIT])
@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("sorry, I'm 29 not 28", {AGE: 29}),
        ("not 28, 29", {AGE: 29}),
        ("I'm not 28, I'm 29", {AGE: 29}),
        ("no, 29", {AGE: 29}),
        ("oops, 29", {AGE: 29}),
        ("28 नहीं, 29", {AGE: 29}),
        ("வயது 28 இல்லை, 29", {AGE: 29}),
        ("actually I earn 50k", {INCOME: 50000}),
        ("50k, not 45k", {INCOME: 50000}),
        ("my salary was 45k, now it's 50k", {INCOME: 50000}),
        ("I was salaried but now I'm retired", {WORK: "retired"}),
    ],
)
def test_corrections(text, values, asked):
    assert parse_answers(text, asked, KNOWN) == ParsedAnswers(values)


@pytest.mark.parametrize(
    ("text", "asked", "slot"),
    [
        ("200", AGE, AGE),
        ("-5", AGE, AGE),
        ("0", AGE, AGE),
        ("45000", AGE, AGE),
        ("I am 200 years old", None, AGE),
        ("I'm -5", INCOME, AGE),
        ("my age is minus five", None, AGE),
        ("-45000", INCOME, INCOME),
        ("I earn -₹5,000 a month", None, INCOME),
        ("salary ₹-5000", None, INCOME),
        ("99999 crore", DEPOSIT, DEPOSIT),
    ],
)
def test_an_impossible_value_is_reported_and_not_stored(text, asked, slot):
    assert parse_answers(text, asked, NOBODY) == ParsedAnswers(impossible=[slot])


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("40-50k", INCOME),
        ("between 40k and 50k", INCOME),
        ("45", INCOME),
        ("$3000", INCOME),
        ("800 a day", INCOME),
        ("45 thousnd", INCOME),
        ("28 or 29", AGE),
        ("salaried and self-employed", WORK),
    ],
)
def test_a_doubtful_value_is_not_guessed(text, slot):
    assert parse_answers(text, slot, Profile(age=28)) == ParsedAnswers(unclear=[slot])


@pytest.mark.parametrize(
    "text",
    [
        "why do you ask?",
        "Why?",
        "why do you need my income",
        "what's that needed for? what for",
        "आप क्यों पूछ रहे हैं?",
        "kyun?",
        "ஏன் கேட்கிறீர்கள்?",
    ],
)
def test_asking_why(text):
    assert parse_answers(text, INCOME, NOBODY) == ParsedAnswers(asks_why=True)


@pytest.mark.parametrize(
    "text",
    [
        "I'd rather not say",
        "skip",
        "no",
        "I don't want to share that",
        "none of your business",
        "मैं नहीं बताना चाहता",
        "nahi bataunga",
        "சொல்ல விரும்பவில்லை",
    ],
)
@pytest.mark.parametrize("asked", [INCOME, WORK])
def test_refusals(text, asked):
    assert parse_answers(text, asked, NOBODY) == ParsedAnswers(refuses=True)


def test_an_answer_outweighs_a_hesitation():
    assert parse_answers("not sure, maybe 45k", INCOME, NOBODY) == ParsedAnswers({INCOME: 45000})


AGES = ["I'm {}", "my age is {}", "I am {} years old", "मेरी उम्र {} है", "எனக்கு {} வயது"]
INCOMES = [
    "I earn {month}",
    "my salary is ₹{month:,} per month",
    "my income is {year} a year",
    "मेरी तनख़्वाह {month} है",
    "என் ஆண்டு வருமானம் {year}",
]
DISTRACTIONS = [
    "I need a loan of {sum} for {small} years",
    "my brother is {small}",
    "I have {small} years of experience",
    "my rent is {sum} a month",
    "my wife earns {sum}",
]


def test_facts_survive_any_order_question_and_distraction():
    chance = random.Random(5)
    for _ in range(300):
        age, month = chance.randint(16, 90), chance.randint(5, 900) * 500
        other = {"sum": chance.randint(1, 90) * 10000, "small": chance.randint(2, 60)}
        parts = [
            chance.choice(AGES).format(age),
            chance.choice(INCOMES).format(month=month, year=month * 12),
            chance.choice(DISTRACTIONS).format(**other),
        ]
        chance.shuffle(parts)
        text = chance.choice([", ", ". ", " and "]).join(parts)
        parsed = parse_answers(text, chance.choice([None, AGE, INCOME, WORK, DEPOSIT]), KNOWN)
        assert parsed == ParsedAnswers({AGE: age, INCOME: month}), text


def test_whatever_is_heard_fits_a_profile():
    chance = random.Random(7)
    pieces = "I'm age salary not - ₹ , . 0 28 200 45k 1.5 lakh crore half years a month to ৯ ² साल"
    for _ in range(500):
        text = chance.choice(["", " "]).join(chance.choices(pieces.split(), k=chance.randint(1, 9)))
        parsed = parse_answers(text, chance.choice([None, AGE, INCOME, DEPOSIT]), NOBODY)
        assert NOBODY.updated(parsed.values).model_dump(exclude_unset=True) == parsed.values, text
        assert not set(parsed.values) & {*parsed.impossible, *parsed.unclear}, text


@pytest.mark.parametrize("text", ["சம்பளதாரர்", "சம்பளம் பெறுபவர்"])
def test_salaried_in_tamil_is_not_taken_for_the_salary(text):
    assert parse_answers(text, "employment_type", Profile()).values == {
        "employment_type": "salaried"
    }
