# Model-written. The format is described in en.yaml.
the amount and then the payee are corrected:
  steps:
    - {say: மீனாவுக்கு இரண்டாயிரத்து ஐநூறு ரூபாய் அனுப்பு, card: 2500.00 Meena}
    - {say: "இல்லை, 700 அனுப்பு", card: 700.00 Meena}
    - {say: "மீனா இல்லை, ரவி குமாருக்கு அனுப்பு", card: 700.00 Ravi Kumar}
    - {confirm: first, refused: PAYMENT_CANCELLED}
    - {say: ஆம், card: 700.00 Ravi Kumar}
    - {confirm: last}
  ledger: [700.00 Ravi Kumar]
two ravis and a side question:
  steps:
    - {say: ரவிக்கு 300 ரூபாய் அனுப்பு, type: choice}
    - {say: "என் கணக்கில் இருப்பு எவ்வளவு?", action: balance, has: தொடரலாமா}
    - {say: ஆம், type: choice}
    - {say: "2", card: 300.00 Ravi Shankar}
    - {say: ஐந்து கோடி, card: 300.00 Ravi Shankar}
    - {confirm: last}
  ledger: [300.00 Ravi Shankar]
cancelled:
  steps:
    - {say: மீனாவுக்கு 500 அனுப்பு, card: 500.00 Meena}
    - {say: வேண்டாம், has: ரத்து}
    - {confirm: last, refused: PAYMENT_CANCELLED}
  ledger: []
a cancellation that is negated keeps the payment:
  steps:
    - {say: "மீனாவுக்கு 500 ரூபாய் அனுப்பு", card: 500.00 Meena}
    - {say: "ரத்து செய்ய வேண்டாம்", card: 500.00 Meena}
    - {confirm: first}
  ledger: [500.00 Meena]
a cardholder who does not know the tier:
  steps:
    - {say: என் கார்டுக்கு என்ன சலுகை இருக்கு, type: choice}
    - {say: தெரியல, has: சின்னத்தின்}
    - {say: பிளாட்டினம் தான், type: card_benefits}
  ledger: []
