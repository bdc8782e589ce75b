import pytest

from agents.catalogue.spending import categories
from agents.document_qa.question_lexicon import question_lexicon
from agents.document_qa.translation import Translation, english_question
from services.text.topics import all_topics

DOCUMENT_WORDS = [
    *("FIRST Select", "First Wealth", "Mayura", "Ashva", "Sapphiro", "Rubyx", "Coral", "Vistara"),
    *("Regalia Gold", "Millennia", "Emeralde", "Times Black", "Classic", "Private", "Platinum"),
    *("LIC", "Party", "Fair", "Bill", "Card", "Credit", "The"),
]

WHOLE = {
    "स्विगी पर कितना कैशबैक मिलता है?": "How much cashback do I get on Swiggy?",
    "ஸ்விக்கியில் எவ்வளவு கேஷ்பேக் கிடைக்கும்?": "How much cashback do I get on Swiggy?",
    "फ्लिपकार्ट पर कैशबैक कितना है?": "How much cashback do I get on Flipkart?",
    "பிளிப்கார்ட்டில் கேஷ்பேக் எவ்வளவு?": "How much cashback do I get on Flipkart?",
    "Myntra पर कैशबैक?": "How much cashback do I get on Myntra?",
    "Swiggyல் கேஷ்பேக் உண்டா?": "Do I get cashback on Swiggy?",
    "swiggy pe kitna cashback milega": "How much cashback do I get on Swiggy?",
    "swiggyla evlo cashback kidaikkum": "How much cashback do I get on Swiggy?",
    "Zudio पर कितना कैशबैक मिलेगा?": "How much cashback do I get on Zudio?",
    "Kalyanmart पर कितना कैशबैक मिलेगा?": "How much cashback do I get on Kalyanmart?",
    "ज़ोमैटो से खाना मंगाने पर कितना कैशबैक मिलेगा?": "How much cashback do I get on Zomato?",
    "क्या फ्लिपकार्ट पर गिफ्ट कार्ड खरीदने पर कैशबैक मिलता है?": (
        "Do I get cashback on gift cards and gift shops at Flipkart?"
    ),
    "क्लियरट्रिप पर कितना कैशबैक है?": "How much cashback do I get on Cleartrip?",
    "அமேசானில் வாங்கினால் எத்தனை புள்ளிகள் கிடைக்கும்?": "How many reward points do I earn on Amazon?",
    "सेलेक्ट कार्ड की सालाना फीस कितनी है?": "What is the annual fee on the Select card?",
    "செலக்ட் கார்டின் ஆண்டுக் கட்டணம் என்ன?": "What is the annual fee on the Select card?",
    "FIRST Select का वार्षिक शुल्क क्या है?": "What is the annual fee on First Select?",
    "फर्स्ट वेल्थ क्रेडिट कार्ड पर फॉरेक्स मार्कअप कितना है?": (
        "What is the markup on foreign currency transactions on the First Wealth card?"
    ),
    "மயூரா கார்டுக்கு சேர்க்கைக் கட்டணம் எவ்வளவு?": "What is the joining fee on the Mayura card?",
    "अश्व कार्ड की जॉइनिंग फीस बताइए": "What is the joining fee on the Ashva card?",
    "சஃபிரோவின் வருடக் கட்டணம் எவ்வளவு?": "What is the annual fee on Sapphiro?",
    "रूबिक्स कार्ड की सालाना फीस कैसे माफ होगी?": (
        "How do I get the annual fee waived on the Rubyx card?"
    ),
    "கோரல் கார்டில் ஆண்டுக் கட்டணம் தள்ளுபடி பெற எவ்வளவு செலவு செய்ய வேண்டும்?": (
        "How much must I spend to get the annual fee waived on the Coral card?"
    ),
    "रेगालिया गोल्ड कार्ड पर कितनी बार लाउंज मिलता है?": (
        "How many free lounge visits do I get on the Regalia Gold card?"
    ),
    "select card ki annual fee kitni hai": "What is the annual fee on the Select card?",
    "mayura card ku annual fee evlo": "What is the annual fee on the Mayura card?",
    "மில்லேனியா கார்டில் வட்டி எவ்வளவு?": "What is the interest rate on the Millennia card?",
    "क्या पेट्रोल पर कैशबैक मिलता है?": "Do I get cashback on fuel?",
    "பெட்ரோலுக்கு கேஷ்பேக் கிடைக்குமா?": "Do I get cashback on fuel?",
    "क्या किराए पर पॉइंट नहीं मिलते?": "Do I earn reward points on rent?",
    "வீட்டு வாடகை செலுத்தினால் கட்டணம் உண்டா?": "What is the fee on rent?",
    "वॉलेट में पैसे डालने पर चार्ज लगता है क्या?": "What is the fee on wallet top-ups?",
    "EMI पर कैशबैक मिलेगा या नहीं?": "Do I get cashback on EMI purchases?",
    "இஎம்ஐக்கு வட்டி எவ்வளவு?": "What is the interest rate on EMI purchases?",
    "ईएमआई की प्रोसेसिंग फीस कितनी है?": "What is the processing fee on EMI purchases?",
    "बिजली के बिल पर कितने पॉइंट मिलेंगे?": "How many reward points do I earn on utility bills?",
    "மளிகைப் பொருட்களுக்கு எவ்வளவு கேஷ்பேக்?": "How much cashback do I get on groceries?",
    "बीमा प्रीमियम पर पॉइंट मिलते हैं?": "Do I earn reward points on insurance premiums?",
    "UPI पर कितना कैशबैक है?": "How much cashback do I get on UPI payments?",
    "किन खर्चों पर कैशबैक नहीं मिलता?": "Which spends are not eligible for cashback?",
    "எதற்கெல்லாம் புள்ளிகள் கிடைக்காது?": "Which spends do not earn reward points?",
    "कैशबैक की अधिकतम सीमा क्या है?": "Is there a limit on cashback?",
    "5% कैशबैक की हर महीने की लिमिट क्या है?": "What is the monthly limit on cashback at 5%?",
    "கேஷ்பேக் எப்போது கிடைக்கும்?": "When is cashback credited?",
    "कस्टमर केयर का नंबर क्या है?": "What is the customer care number?",
    "தயவுசெய்து வாடிக்கையாளர் சேவை எண்ணைச் சொல்லுங்கள்": "What is the customer care number?",
    "customer care number kya hai": "What is the customer care number?",
    "लेट फीस कितनी है?": "What is the late payment charge?",
    "बिल देर से भरने पर कितना जुर्माना लगेगा?": "What is the late payment charge?",
    "தாமதமாகச் செலுத்தினால் அபராதம் எவ்வளவு?": "What is the late payment charge?",
    "₹8,000 पर लेट फीस कितनी लगेगी?": "What is the late payment charge for ₹8,000?",
    "ब्याज दर क्या है?": "What is the interest rate?",
    "வட்டி விகிதம் என்ன?": "What is the interest rate?",
    "byaj kitna lagta hai": "What is the interest rate?",
    "ब्याज मुक्त अवधि कितने दिन की है?": "How long is the interest-free period?",
    "न्यूनतम देय राशि कितनी है?": "What is the minimum amount due?",
    "குறைந்தபட்ச நிலுவைத் தொகை எவ்வளவு?": "What is the minimum amount due?",
    "एटीएम से पैसे निकालने पर कितना चार्ज लगता है?": "What is the fee for a cash withdrawal?",
    "ஏடிஎம்மில் பணம் எடுக்க கட்டணம் எவ்வளவு?": "What is the fee for a cash withdrawal?",
    "विदेश में कार्ड इस्तेमाल करने पर कितना शुल्क लगता है?": (
        "What is the markup on foreign currency transactions?"
    ),
    "வெளிநாட்டில் பயன்படுத்தினால் கட்டணம் எவ்வளவு?": "What is the markup on foreign currency transactions?",
    "लिमिट से ज्यादा खर्च करने पर क्या चार्ज है?": "What is the over-limit charge?",
    "कार्ड बदलने का शुल्क क्या है?": "What is the card replacement fee?",
    "ऐड-ऑन कार्ड की फीस कितनी है?": "What is the fee for an add-on card?",
    "चेक बाउंस होने पर कितना चार्ज लगेगा?": "What is the charge for a returned cheque?",
    "पेट्रोल पर सरचार्ज कितना है?": "What is the surcharge on fuel?",
    "பெட்ரோல் சர்சார்ஜ் எவ்வளவு?": "What is the surcharge on fuel?",
    "फ्यूल सरचार्ज में कितनी छूट मिलती है?": "What is the surcharge waiver on fuel?",
    "एक पॉइंट की कीमत कितनी है?": "What is one reward point worth?",
    "ஒரு புள்ளியின் மதிப்பு என்ன?": "What is one reward point worth?",
    "रिवॉर्ड पॉइंट कब एक्सपायर होते हैं?": "When do reward points expire?",
    "புள்ளிகள் எப்போது காலாவதியாகும்?": "When do reward points expire?",
    "पॉइंट कैसे रिडीम करें?": "How do I redeem reward points?",
    "points redeem panna charge evlo": "What is the fee for redeeming reward points?",
    "லவுஞ்ச் எத்தனை முறை இலவசம்?": "How many free lounge visits do I get?",
    "lounge kitni baar?": "How many free lounge visits do I get?",
    "लाउंज के लिए कितना खर्च करना होगा?": "How much must I spend to get airport lounge access?",
    "क्या लाउंज में मेहमान ले जा सकते हैं?": "Can I bring a guest to the lounge?",
    "விபத்து காப்பீடு கோருவது எப்படி?": "How do I make a claim for accident insurance?",
    "दुर्घटना बीमा कितना है?": "How much accident insurance do I get?",
    "என்ன காப்பீடு கிடைக்கும்?": "What insurance do I get?",
    "सामान खो जाने पर कितना मिलेगा?": "How much is paid for lost or delayed luggage?",
    "விமானம் தாமதமானால் எவ்வளவு கிடைக்கும்?": "How much is paid if my trip is delayed?",
    "मेरा कार्ड खो गया है, क्या करूँ?": "What should I do if my card is lost, stolen or misused?",
    "கார்டை மூடுவது எப்படி?": "How do I close my card?",
    "वेलकम बोनस क्या है?": "What is the welcome benefit?",
    "क्या मूवी टिकट पर छूट मिलती है?": "What offers do I get on film tickets?",
    "मुझे उबर पर कितने पॉइंट्स मिलेंगे?": "How many reward points do I earn on Uber?",
    "बिगबास्केट पर कैशबैक मिलता है क्या": "Do I get cashback on BigBasket?",
    "ஜொமேட்டோவில் ஆர்டர் செய்தால் கேஷ்பேக் கிடைக்குமா?": "Do I get cashback on Zomato?",
    "நான் மிந்த்ராவில் துணி வாங்கினால் எவ்வளவு கேஷ்பேக் வரும்?": "How much cashback do I get on Myntra?",
    "अमेज़न पे कार्ड की सालाना फीस क्या है?": "What is the annual fee on the Amazon Pay card?",
    "विस्तारा कार्ड की वार्षिक फीस कितनी है?": "What is the annual fee on the Vistara card?",
    "வெல்த் கார்டுக்கு வருடாந்திர கட்டணம் உள்ளதா?": "What is the annual fee on the Wealth card?",
    "எமரால்டு கார்டின் ஆண்டு கட்டணம் என்ன?": "What is the annual fee on the Emeralde card?",
    "टाइम्स ब्लैक कार्ड की जॉइनिंग फीस कितनी है?": "What is the joining fee on the Times Black card?",
    "क्लासिक कार्ड पर लेट पेमेंट चार्ज क्या है?": "What is the late payment charge on the Classic card?",
    "प्राइवेट कार्ड पर ब्याज कितना है?": "What is the interest rate on the Private card?",
    "பிளாட்டினம் கார்டில் லவுஞ்ச் உண்டா?": "Do I get airport lounge access on the Platinum card?",
    "இந்த கார்டுக்கு வருட கட்டணம் இருக்கா?": "What is the annual fee?",
    "इस कार्ड की फीस क्या है?": "What is the fee?",
    "स्कूल की फीस भरने पर कैशबैक मिलेगा?": "Do I get cashback on education fees?",
    "सोना खरीदने पर पॉइंट मिलते हैं क्या?": "Do I earn reward points on jewellery and gold?",
    "किराया देने पर कितना चार्ज कटेगा?": "What is the fee on rent?",
    "kya rent pe cashback milta hai": "Do I get cashback on rent?",
    "petrol ku cashback unda": "Do I get cashback on fuel?",
    "flipkart la cashback evlo varum": "How much cashback do I get on Flipkart?",
    "amazon par cashback": "How much cashback do I get on Amazon?",
    "cashback kab aata hai": "When is cashback credited?",
    "paytm wallet load karne par points milenge kya": (
        "Do I earn reward points on wallet top-ups at Paytm?"
    ),
    "பில் கட்ட தாமதமானால் என்ன ஆகும்?": "What is the late payment charge?",
    "ஒரு வருடத்தில் எத்தனை லவுஞ்ச் விசிட் கிடைக்கும்?": "How many free lounge visits do I get a year?",
    "रेलवे टिकट पर सरचार्ज कितना है?": "What is the surcharge on train tickets?",
    "मेरा स्टेटमेंट कब आएगा?": "When do I get my statement?",
    "फोन चोरी हो जाए तो क्या मिलेगा?": "How much is paid if my phone is stolen or damaged?",
    "பாயிண்ட்களை எப்படி பயன்படுத்துவது?": "How do I redeem reward points?",
    "स्विगी और ज़ोमैटो पर कैशबैक कितना है?": "How much cashback do I get on Swiggy and Zomato?",
    "स्विगी पर क्या मिलेगा?": "What do I get on Swiggy?",
    "क्या सालाना फीस नहीं है?": "What is the annual fee?",
    "வெளிநாட்டு பரிவர்த்தனைக் கட்டணம் எவ்வளவு?": "What is the markup on foreign currency transactions?",
    "कैश निकालने की लिमिट क्या है?": "What is the cash withdrawal limit?",
    "மின்சாரக் கட்டணத்திற்கு கேஷ்பேக் உண்டா?": "Do I get cashback on utility bills?",
    "एलआईसी कार्ड की सालाना फीस कितनी है?": "What is the annual fee on the LIC card?",
    "100 रुपये पर कितने पॉइंट मिलते हैं?": "How many reward points do I earn for ₹100?",
}
IN_PART = {
    "स्विगी पर रविवार को कितना कैशबैक मिलता है?": "How much cashback do I get on Swiggy?",
    "மாணவர்களுக்கு ஆண்டுக் கட்டணம் எவ்வளவு?": "What is the annual fee?",
    "सालाना फीस और ब्याज दर क्या है?": "What is the annual fee?",
    "झुमरू कार्ड की सालाना फीस कितनी है?": "What is the annual fee?",
    "क्या मेरी पत्नी लाउंज जा सकती है?": "Do I get airport lounge access?",
    "budhape mein annual fee kitni hai": "What is the annual fee?",
    "लेट फीस क्यों बढ़ाई गई?": "What is the late payment charge?",
    "भारत में सालाना फीस कितनी है?": "What is the annual fee?",
}


@pytest.mark.parametrize(("question", "english"), WHOLE.items())
def test_a_question_keeps_its_subject_and_its_merchant_or_card(question, english):
    assert english_question(question, DOCUMENT_WORDS) == Translation(english, whole=True)


@pytest.mark.parametrize(("question", "english"), IN_PART.items())
def test_a_question_that_loses_something_is_not_whole(question, english):
    assert english_question(question, DOCUMENT_WORDS) == Translation(english, whole=False)


@pytest.mark.parametrize(
    "question",
    ["आज मौसम कैसा रहेगा?", "আমার কার্ড", "???", "உங்கள் பெயர் என்ன?", "भारत की राजधानी क्या है?", "", "123"],
)
def test_a_question_about_something_else_is_not_understood(question):
    assert english_question(question, DOCUMENT_WORDS) is None


@pytest.mark.parametrize(
    "question", ["Is golf free?", "forex markup", "Is Café Noir in LA a partner?"]
)
def test_an_english_question_is_left_as_typed(question):
    assert english_question(question, DOCUMENT_WORDS) == Translation(question, whole=True)


def test_a_card_is_heard_only_if_the_document_names_it():
    question = "ज़ेनिथ कार्ड की सालाना फीस कितनी है?"
    named = Translation("What is the annual fee on the Zenith card?", whole=True)
    assert english_question(question, ["Zenith"]) == named
    assert english_question(question, []) == Translation("What is the annual fee?", whole=False)


def test_everything_that_the_lexicon_refers_to_exists():
    lexicon = question_lexicon()
    for key, subject in lexicon.subjects.items():
        assert subject.terms or key in {*all_topics(), "unnamed"}
        assert subject.includes <= {*lexicon.aspects, *lexicon.subjects, *categories()}
        assert set(" ".join(subject.asks).split()) <= lexicon.aspects.keys()
