# A step is a message with a part of its reply, or the PIN on the last card. It is 12 January 2027.
# There are mandates to Meena and Ravi Kumar, and three reminders. `gone` and `new` are all that changes.
a negation removes nothing:
  steps:
    - Don't cancel the mandate to Meena: I have left it
    - keep the Meena mandate: I have left it
    - Meena ka mandate cancel nahi karna, Ravi ka karna hai: उपयोग नहीं कर सका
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
    - cancel: is cancelled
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
a list does not capture other subjects:
  steps:
    - show my mandates: Your mandates
    - is it raining?: cannot help
    - show my mandates: Your mandates
    - block my card: cannot block a card
    - what is a mandate?: pays someone again and again
