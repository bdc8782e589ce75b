# A step says something, confirms a card with the PIN, or waits. `card` is the confirmation that the
# reply must hold; without it, there must be none. `ledger` is every payment that was really made.
a plain transfer:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena, intent: banking_operation, action: transfer}
    - {confirm: last}
  ledger: [500.00 Meena]
one value at a time:
  steps:
    - {say: I want to transfer money, has: Whom, action: transfer}
    - {say: Kiran1, has: How much, action: transfer}
    - {say: "2500", card: 2500.00 Kiran1, action: transfer}
    - {confirm: last}
  ledger: [2500.00 Kiran1]
the amount is corrected twice:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: "no, make it 700", card: 700.00 Meena}
    - {say: "sorry, not 700, 1.5k", card: 1500.00 Meena}
    - {confirm: first, refused: PAYMENT_CANCELLED}
    - {confirm: last}
  ledger: [1500.00 Meena]
the payee is corrected late:
  steps:
    - {say: Transfer 900 to Meena, card: 900.00 Meena}
    - {say: actually send it to Kiran1 instead, card: 900.00 Kiran1}
    - {say: "no, Ravi", has: Ravi Shankar}
    - {confirm: last, refused: PAYMENT_CANCELLED}
    - {say: the second one, card: 900.00 Ravi Shankar}
    - {confirm: last}
  ledger: [900.00 Ravi Shankar]
a value is disowned without another:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: change the amount, has: How much}
    - {say: "1200", card: 1200.00 Meena}
    - {say: wrong person, has: Whom}
    - {say: Suresh, has: not among}
    - {say: Ravi Kumar, card: 1200.00 Ravi Kumar}
    - {confirm: last}
  ledger: [1200.00 Ravi Kumar]
an over-limit correction keeps the earlier amount:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: make it 5 crore, card: 500.00 Meena, has: stays at ₹500}
    - {say: make it 0, card: 500.00 Meena}
    - {confirm: first}
  ledger: [500.00 Meena]
values given at once meet the same checks:
  steps:
    - {say: Send 5 crore to Meena, has: How much}
    - {say: 500 or 600, has: one exact amount}
    - {say: "-20", has: negative}
    - {say: "600", card: 600.00 Meena}
  ledger: []
cancelled at every step:
  steps:
    - {say: I want to transfer money}
    - {say: cancel, has: cancelled, action: transfer}
    - {say: Send money to Meena}
    - {say: never mind, has: cancelled}
    - {say: Send 500 to Ravi}
    - {say: stop, has: cancelled}
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: "don't send 500 to Meena", has: cancelled}
    - {say: Send 600 to Meena, card: 600.00 Meena}
    - {say: please cancel the payment, has: cancelled}
    - {confirm: last, refused: PAYMENT_CANCELLED}
    - {say: cancel, has: Nothing is waiting}
    - {say: "don't send 500 to Meena"}
  ledger: []
a side question and then an offer to resume:
  steps:
    - {say: Send money to Meena}
    - {say: "what is my balance?", action: balance, has: Shall we continue}
    - {say: "yes", has: How much}
    - {say: "300", card: 300.00 Meena}
    - {say: show my last 5 transactions, action: transactions, has: ₹300 to Meena}
    - {say: who won the world cup in 2011, intent: out_of_scope}
    - {say: continue, card: 300.00 Meena}
    - {confirm: first}
  ledger: [300.00 Meena]
no value leaks into the next task:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: Send money to Kiran1, has: How much}
    - {confirm: first, refused: PAYMENT_CANCELLED}
    - {say: "40", card: 40.00 Kiran1}
    - {confirm: last}
    - {say: transfer 70 rupees, has: Whom}
  ledger: [40.00 Kiran1]
chat never moves money:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: "yes", card: 500.00 Meena, has: PIN field}
    - {say: "2468", card: 500.00 Meena, has: PIN field, action: transfer}
    - {say: ok 2468, card: 500.00 Meena, has: PIN field}
    - {say: my pin is 2468, card: 500.00 Meena, has: PIN field}
    - {say: ₹5000, card: 5000.00 Meena}
  ledger: []
a correction after the payment is too late:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {confirm: last}
    - {say: make it 700, has: already been made}
    - {say: Send 500 to Meena, card: 500.00 Meena}
  ledger: [500.00 Meena]
an expired confirmation ends the task:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {wait_minutes: 6}
    - {say: "yes", has: expired}
    - {confirm: last, refused: PAYMENT_EXPIRED}
  ledger: []
upi by id, link, flag and wake word:
  steps:
    - {say: pay 120 to tea.stall@okaxis, card: 120.00 tea.stall@okaxis, intent: upi_payment, action: pay}
    - {say: make it 150, card: 150.00 tea.stall@okaxis, action: pay}
    - {confirm: last}
    - {say: "upi://pay?pa=shop99@ybl&pn=Shop&am=75.50&cu=INR", card: 75.50 shop99@ybl}
    - {confirm: last}
    - {say: Send 1.5 lakh to Meena, upi_mode: true, action: pay, has: How much}
    - {say: cancel, action: pay}
    - {say: Hello UPI, action: pay, has: Whom}
    - {say: Send 10 to Kiran1, card: 10.00 Kiran1, action: pay}
  ledger: [150.00 tea.stall@okaxis, 75.50 shop99@ybl]
a mandate is set up, listed and revoked:
  steps:
    - {say: set up an autopay of 300 to Meena, has: How often}
    - {say: every month, card: 300.00 Meena, has: consent}
    - {confirm: last}
    - {say: show my mandates, has: "Meena, ₹300 every month"}
    - {say: revoke the mandate for Meena, has: revoked}
    - {wait_minutes: 100000}
  ledger: []
reminders:
  steps:
    - {say: set a reminder, has: What shall, action: reminders}
    - {say: pay Meena 500 tomorrow, has: saved your reminder for, action: reminders}
    - {say: remind me to renew the passport, has: renew the passport}
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: cancel a reminder, has: Which reminder}
    - {say: passport, has: "deleted this reminder: renew the passport"}
    - {confirm: last}
  ledger: [500.00 Meena]
card benefits and feedback ask for what is missing:
  steps:
    - {say: "what benefits does my visa card have?", has: Which tier, intent: card_benefits}
    - {say: "4111-****-****-1111", has: Which tier, intent: card_benefits}
    - {say: my card is 4539 1488 0343 6467, has: Which tier, intent: card_benefits}
    - {say: Signature, has: Which bank, type: card_benefits}
    - {say: HDFC, type: card_benefits}
    - {say: I want to give feedback, has: what you think}
    - {say: "4/5", type: feedback}
    - {say: hello, has: Asha, intent: greeting}
    - {say: how much did I spend on groceries last month, type: spending}
    - {say: download my statement, type: statement}
    - {say: list my payees, has: Ravi Shankar}
  ledger: []
corrections in other words:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: oh wait I meant 650, card: 650.00 Meena}
    - {say: change it to eight hundred, card: 800.00 Meena}
    - {say: "no that's too much, 300", card: 300.00 Meena}
    - {say: 900 instead of 800, card: 900.00 Meena}
    - {say: "not Meena, Kiran1", card: 900.00 Kiran1}
    - {say: "no, send it to Suresh", has: not among}
    - {confirm: last, refused: PAYMENT_CANCELLED}
  ledger: []
questions that name a payee or a number correct nothing:
  steps:
    - {say: Send 500 to Meena, card: 500.00 Meena}
    - {say: "what is the interest on a 20 lakh home loan?", has: ₹500 to Meena}
    - {say: remind me to pay Kiran1 900 tomorrow, action: reminders}
    - {say: show my last 7 transactions, has: the 7 latest}
    - {say: thanks, intent: greeting}
    - {confirm: first}
  ledger: [500.00 Meena]
a cancellation that is negated keeps the payment:
  steps:
    - {say: "Send 500 to Meena", card: 500.00 Meena}
    - {say: "Don't cancel", card: 500.00 Meena}
    - {say: "no, don't cancel it", card: 500.00 Meena}
    - {say: "please do not cancel the payment to Meena", card: 500.00 Meena}
    - {confirm: first}
  ledger: [500.00 Meena]
a payment for a later day is said to go at once:
  steps:
    - {say: send 500 to Meena tomorrow, card: 500.00 Meena, has: cannot schedule}
  ledger: []
a payment to a phone number is masked and still routed:
  steps:
    - {say: send 300 to 9876543210, action: transfer, has: saved payee}
    - {say: Meena, card: 300.00 Meena}
    - {confirm: last}
  ledger: [300.00 Meena]
a question about spending is followed up:
  steps:
    - {say: how much did I spend on food in 2021, has: Dining}
    - {say: "and on travel?", action: spending, has: 1 January 2021}
    - {say: "what about last month?", action: spending, has: Travel}
    - {say: who won the cricket yesterday, intent: out_of_scope}
  ledger: []
a cardholder who does not know the tier is helped to it, and corrects it:
  steps:
    - {say: "what do I get with my card?", has: Which tier}
    - {say: "I don't know", has: beside the Visa logo, type: choice}
    - {say: where do I find it, has: beside the Visa logo}
    - {say: it just says visa, has: beside the Visa logo}
    - {say: 4375 xxxx xxxx 9012, has: Digits cannot tell}
    - {say: its an sbi debit card, has: Which tier}
    - {say: platnum, has: SBI Platinum, type: card_benefits}
    - {say: no sorry it is signature, type: card_benefits}
    - {say: "it's actually hdfc", type: card_benefits}
  ledger: []
the tier may come after an aside:
  steps:
    - {say: does my hdfc card have lounge access, has: Which tier}
    - {say: what can you do, intent: greeting}
    - {say: what is my balance, action: balance}
    - {say: it says Visa Signature, type: card_benefits}
  ledger: []
another network's card is not taken for a Visa card:
  steps:
    - {say: my card offers, has: Which tier}
    - {say: mastercard, has: Visa cards only}
    - {say: I have a rupay platinum, has: Visa cards only}
    - {say: visa platinum, type: card_benefits}
  ledger: []
a lost card is not a detail of the card:
  steps:
    - {say: my card offers, has: Which tier}
    - {say: I lost my SBI card, action: lost_card}
    - {say: gold loan, intent: loan_inquiry}
  ledger: []
