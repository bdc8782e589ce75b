# Model-written. The format is described in en.yaml.
the amount and then the payee are corrected:
  steps:
    - {say: मीना को ढाई सौ रुपये भेज दो, card: 250.00 Meena}
    - {say: "नहीं, सात सौ कर दो", card: 700.00 Meena}
    - {say: "Meena नहीं, Kiran1", card: 700.00 Kiran1}
    - {confirm: first, refused: PAYMENT_CANCELLED}
    - {say: हाँ, card: 700.00 Kiran1}
    - {say: २४६८, card: 700.00 Kiran1}
    - {confirm: last}
  ledger: [700.00 Kiran1]
two ravis and a side question:
  steps:
    - {say: रवि को पैसे भेजो, type: choice}
    - {say: दूसरा}
    - {say: "मेरा बैलेंस कितना है?", action: balance, has: जारी}
    - {say: हाँ}
    - {say: डेढ़ हज़ार, card: 1500.00 Ravi Shankar}
    - {say: नहीं पाँच करोड़, card: 1500.00 Ravi Shankar}
    - {confirm: last}
  ledger: [1500.00 Ravi Shankar]
romanised and cancelled:
  steps:
    - {say: Meena ko dedh hazaar bhej do, card: 1500.00 Meena}
    - {say: rehne do}
    - {confirm: last, refused: PAYMENT_CANCELLED}
    - {say: किरण1 को पैसे भेजने हैं, has: कितने}
  ledger: []
a cancellation that is negated keeps the payment:
  steps:
    - {say: "मीना को 500 रुपये भेज दो", card: 500.00 Meena}
    - {say: "रद्द मत करो", card: 500.00 Meena}
    - {confirm: first}
  ledger: [500.00 Meena]
a cardholder who does not know the tier:
  steps:
    - {say: मेरे कार्ड पर क्या ऑफर हैं, type: choice}
    - {say: पता नहीं, has: लोगो}
    - {say: "प्लेटिनम है, एसबीआई का", type: card_benefits}
  ledger: []
