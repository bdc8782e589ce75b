# A step is a message with a part of its reply, or the PIN on the last card. It is 12 January 2027.
# There are mandates to Meena and Ravi Kumar, and three reminders. `gone` and `new` are all that changes.
a negation removes nothing:
  steps:
    - Don't cancel the mandate to Meena: I have left it
    - keep the Meena mandate: I have left it
    - Meena ka mandate cancel nahi karna, Ravi ka karna hai: उपयोग नहीं कर सका
an order that is taken back does nothing:
  steps:
    - cancel the mandate to Meena... actually no: I have left it
    - delete the LIC reminder, no wait: I have left it
    - मीना का मैंडेट रद्द करो, नहीं रुको: रहने दिया
    - meena mandate no cancel: Shall I revoke
    - yes but not now: I have left it
    - don't make Meena's mandate weekly: I have left it
what is said of an item is no order:
  steps:
    - मीना का मैंडेट बंद है: कुछ नहीं बदला
    - meena mandate cancel ah: "Meena, ₹500"
    - Did you cancel the Meena mandate?: The mandates that fit
    - remove the date from the LIC reminder: "could not use this part: “date”"
    - delete the reminder to pay Meena: changed nothing
initials are known in any script:
  steps:
    - एलआईसी वाला रिमाइंडर हटा दो: हटा दिया
    - oops wrong one: Shall I restore
    - "yes": I have restored
    - எல்ஐசி நினைவூட்டலை நீக்கு: நீக்கிவிட்டேன்
  gone: [pay the LIC premium 2027-01-15]
a change makes no second mandate:
  steps:
    - make Meena's mandate weekly: Do you want to change
    - "yes": would replace
    - cancel: runs on as it was
    - Change Meena's mandate to 700 from April: instalment of 5 February 2027 would then not be paid
    - set up a mandate to Meena of 200 weekly: beside the one that you already have
    - cancel: Nothing was sent
    - मीना का मैंडेट 800 कर दो: बदलना चाहते
from one day to another is a move:
  steps:
    - change the LIC reminder from 15 Jan to 18 Jan: I have changed
    - remind me about LIC on 20 Jan instead: to “pay the LIC premium (20 January 2027)”?
  gone: [pay the LIC premium 2027-01-15]
  new: [pay the LIC premium 2027-01-18]
a move may be to an earlier day:
  steps:
    - Move the LIC reminder from 15 Jan to 13 Jan: 13 January 2027
    - LIC वाला रिमाइंडर 22 जनवरी को कर दो: बदलकर
    - Change Meena's mandate from the 5th to the 2nd: first on 2 February 2027
    - Change Ravi Kumar's mandate to the 15th: first on 15 February 2027
  gone: [pay the LIC premium 2027-01-15]
  new: [pay the LIC premium 2027-01-13]
one person's mandate is not given up for another's:
  steps:
    - Change Meena's mandate to 700: would replace
    - sorry I meant Ravi Kumar: runs on as it was
    - Change Meena's mandate to 700: would replace
    - no, Ravi Kumar's mandate: runs on as it was
what has gone is not mistaken for a mandate that stands:
  steps:
    - Send 300 to Meena: Ready
    - confirm
    - cancel the payment to Meena: already been made
    - Put Meena's mandate on hold: cannot pause
    - Cancel the Ravi Kumar mandate: I have revoked
    - cancel that: I have changed nothing. Your mandates
  gone: [Ravi Kumar 1200.00 2027-02-05 monthly]
  new: [Meena 300.00]
a length from a day is how long it runs:
  steps:
    - pay Priya 2000 monthly for 3 months from 15 January: first on 15 January 2027 and last on 15 March 2027
    - pay Arjun 100 daily for 10 days from tomorrow: first on 13 January 2027 and last on 22 January 2027
    - pay Priya 6000 in 3 monthly instalments: cannot schedule
    - set a reminder for 2 weeks from today to renew: 26 January 2027
  new: [renew 2027-01-26]
a second request is not lost in silence:
  steps:
    - send 500 to Meena and remind me to call her tomorrow: You also said “remind me to call her tomorrow”
    - send 600 to Priya and 300 to Arjun: You also said “300 to Arjun”
    - confirm
  new: [Priya 600.00]
a waiting card outlasts words that give nothing new:
  steps:
    - priya ku 200 anuppi vidunga: ₹200
    - seri anuppi vidunga: ₹200
    - pay with 7315: பின்
    - 7315 anuppu: பின்
    - confirm
    - please send the same to Arjun: Ready to send ₹200 to Arjun
  new: [Priya 200.00]
a question names the item and waits:
  steps:
    - How do I cancel my mandate to Meena?: "revoke this mandate now: Meena, ₹500 every month"
    - ok, thanks: I have left it
    - Can I cancel my mandate to Meena?: Shall I revoke
    - "yes": I have revoked
  gone: [Meena 500.00 2027-02-05 monthly]
a later yes answers no earlier question:
  steps:
    - How do I cancel my mandate to Meena?: Shall I revoke
    - What is my balance?: Your balance
    - "yes": Nothing is waiting
picking an item after a question is not consent:
  steps:
    - How do I cancel a mandate?: Which mandate
    - "2": "revoke this mandate now: Ravi Kumar"
    - "no": I have left it
picking an item completes a plain order:
  steps:
    - delete a reminder: Which reminder
    - the LIC one: I have deleted
  gone: [pay the LIC premium 2027-01-15]
a mandate cannot be paused:
  steps:
    - Show my mandate to Meena: The mandates that fit
    - Pause it for a month: cannot pause
    - Stop the Meena mandate for two months: cannot pause
    - मीना का मैंडेट एक महीने के लिए रोक दो: नहीं रोक सकता
half a name is no match:
  steps:
    - Revoke the mandate for Ravi Shankar: none that fits “Ravi Shankar”
    - Cancel the call Priya reminder: none that fits “call Priya”
    - Cancel the water bill reminder: "could not use this part: “water”"
    - stop the weekly mandate: none that fits
a name that is to be spared is no evidence:
  steps:
    - cancel Ravi's mandate, not Meena's: Which mandate
    - keep the Meena mandate, cancel the other: Which mandate
several are confirmed, and come back together:
  steps:
    - delete all reminders except LIC: "all of these reminders: call Meena (14 January 2027); pay the electricity bill?"
    - "yes": undo
    - undo: I have restored
the other one is not the one just spoken of:
  steps:
    - Cancel the mandate to Meena: I have revoked
    - cancel the other one too: "revoke this mandate now: Ravi Kumar"
  gone: [Meena 500.00 2027-02-05 monthly]
a reminder is moved, not added:
  steps:
    - change my LIC reminder to 20 January: I have changed
  gone: [pay the LIC premium 2027-01-15]
  new: [pay the LIC premium 2027-01-20]
a new reminder can be corrected:
  steps:
    - remind me to pay rent tomorrow: 13 January 2027
    - no, on Sunday: to “pay rent (17 January 2027)”?
    - "yes": I have changed
    - make it every month: every month
  new: [pay rent 2027-01-17 monthly]
a reminder's own words give no order:
  steps:
    - remind me to cancel the mandate to Meena on 3 Feb: I have saved
    - remind me not to pay Ravi tomorrow: I have saved
    - remind me to pay the 2nd instalment on Friday: I have saved
  new:
    - cancel the mandate to Meena 2027-02-03
    - not to pay Ravi 2027-01-13
    - pay the 2nd instalment 2027-01-15
a day that cannot be kept is asked for:
  steps:
    - remind me to pay tax on 5 December 2026: has already passed
    - 5 Feb: I have saved
    - remind me every other Friday to water the plants: cannot set a reminder for “every other Friday”
    - never mind: I have left it
    - set a reminder: What shall I remind you about
    - never mind: I have left it
  new: [pay tax 2027-02-05]
the mandate just made can be revoked:
  steps:
    - Pay Arjun 300 every month: first on 12 February 2027
    - confirm
    - when is it due?: "fit are: Arjun"
    - Cancel that mandate: "revoked this mandate: Arjun"
a changed mandate needs the PIN:
  steps:
    - change Meena's mandate to 700: stands until you consent
    - cancel: runs on as it was
    - increase Ravi Kumar's mandate by 300: ₹1,500
    - confirm
  gone: [Ravi Kumar 1200.00 2027-02-05 monthly]
  new: [Ravi Kumar 1500.00 2027-02-05 monthly]
a mandate's days are shown before consent:
  steps:
    - Pay Priya 900 on the 5th of every month for 3 months: first on 5 February 2027 and last on 5 April 2027
    - no end date: until you revoke it
    - stop after 5 payments: last on 5 June 2027
    - stop it on 5 March: last on 5 March 2027
    - confirm
  new: [Priya 900.00 2027-02-05 monthly 2027-03-05]
what the money is for is no schedule:
  steps:
    - Send 15000 to Priya for the monthly rent: Ready to send ₹15,000
    - confirm
  new: [Priya 15000.00]
a payment follows a payment:
  steps:
    - Send 500 to Meena, pin 1357: Ready to send ₹500
    - increase it to 1300: ₹1,300
    - confirm
    - Please make a payment of 300 to Arjun: Ready to send ₹300 to Arjun
    - confirm
    - Send another 200 to Meena: Ready to send ₹200 to Meena
    - confirm
  new: [Meena 1300.00, Arjun 300.00, Meena 200.00]
a doubtful payment is not prepared:
  steps:
    - Ask Meena to send me 500: Shall I prepare
    - "no": Nothing was sent
    - Send Meena 500 every two weeks: cannot schedule a payment for “every two weeks”
    - cancel: Nothing was sent
    - मीना की माँ को 500 भेजो: “माँ”
a coaxing no is no negation:
  steps:
    - मीना को 500 ना भेजो: कोई भुगतान तैयार नहीं
    - मीना को 500 भेजो ना: ₹500 भेजने के लिए तैयार
a link with a raw space is read whole:
  steps:
    - upi://pay?pa=shop@okaxis&pn=Tea Shop&am=40&cu=USD: not in rupees
    - upi://pay?pa=shop@okaxis&pn=Tea Shop&am=40&cu=INR: Ready to send ₹40
    - pay 300 to upi://pay?pa=shop@okaxis&am=450: one exact amount
a list does not capture other subjects:
  steps:
    - show my mandates: Your mandates
    - is it raining?: cannot help
    - show my mandates: Your mandates
    - block my card: cannot block a card
    - Remove Meena from my payees: cannot add, change or remove a payee
    - what is a mandate?: pays someone again and again
