# Model-written and model-labelled. The last message of `say` is the one that is judged.
#   gets     the reply's action, or its intent for a reply that is not the wallet's
#   not      an action that the reply must not have
#   cards    the cards that were priced, in any order
#   amount   the purchase's amount      spend  the monthly spend, or `typical`
#   has      words of the reply         clean  that the wallet left no word unread

- {say: ["I have Millennia and SBI Cashback, which for 900 on Swiggy?"], gets: best_card, cards: [hdfc-millennia, idfc-first-millennia, sbi-cashback], amount: 900, has: [₹45, IDFC], clean: true}
- {say: ["I have Millennia and SBI Cashback, which for 900 on Swiggy?", "the HDFC one"], gets: best_card, cards: [hdfc-millennia, sbi-cashback], amount: 900}
- {say: ["40k phone on Amazon - sbi cashback, amazon pay icici or hdfc millennia?"], gets: best_card, cards: [sbi-cashback, icici-amazon-pay, hdfc-millennia], amount: 40000, has: ["₹2,000", Prime], clean: true}
- {say: ["Should I pay 3000 for petrol with Axis ACE or BPCL Octane?"], gets: best_card, cards: [axis-ace, sbi-bpcl-octane], amount: 3000, clean: true}
- {say: ["regalia gold vs axis atlas for a 25000 flight"], gets: best_card, cards: [hdfc-regalia-gold, axis-atlas], amount: 25000, clean: true}
- {say: ["Booking a hotel for Rs 12,000. I hold Infinia, Magnus & Scapia. What's best?"], gets: best_card, cards: [hdfc-infinia, axis-magnus, federal-scapia], amount: 12000, clean: true}
- {say: ["hdfc millennia sbi cashback axis ace which one for zomato"], gets: best_card, cards: [hdfc-millennia, sbi-cashback, axis-ace], clean: true}
- {say: ["between my Flipkart Axis and Amazon ICICI, which gives more on Myntra for 2500?"], gets: best_card, cards: [axis-flipkart, icici-amazon-pay], amount: 2500, clean: true}
- {say: ["pay 1800 electricity bill with axis ace or sbi cashback?"], gets: best_card, cards: [axis-ace, sbi-cashback], amount: 1800, clean: true}
- {say: ["I have Chase Sapphire Preferred and Venture X. Which for a $200 dinner?"], gets: best_card, cards: [chase-sapphire-preferred, capital-one-venture-x], amount: 200, clean: true}
- {say: ["I have Regalia Gold, ACE and Atlas. Which for 5000 of groceries?"], gets: best_card, has: [Regalia Gold, ACE, Atlas], amount: 5000}
- {say: ["mere paas hdfc millennia aur sbi cashback hai, swiggy pe 900 ke liye kaunsa use karu?"], gets: best_card, cards: [hdfc-millennia, sbi-cashback], amount: 900, clean: true}
- {say: ["मेरे पास एसबीआई कैशबैक और एक्सिस ऐस हैं, अमेज़न पर 2000 के लिए कौन सा कार्ड अच्छा है?"], gets: best_card, cards: [sbi-cashback, axis-ace], amount: 2000, clean: true}
- {say: ["என்னிடம் எஸ்பிஐ கேஷ்பேக் மற்றும் ஆக்சிஸ் ஏஸ் இருக்கு, ஸ்விக்கியில் 900 ரூபாய்க்கு எது நல்லது?"], gets: best_card, cards: [sbi-cashback, axis-ace], amount: 900, clean: true}
- {say: ["enkitta sbi cashback, axis ace irukku. amazon la 2000 ku edhu best?"], gets: best_card, cards: [sbi-cashback, axis-ace], amount: 2000, clean: true}
- {say: ["petrol ke liye axis ace ya bpcl octane?"], gets: best_card, cards: [axis-ace, sbi-bpcl-octane], clean: true}

# Cards that are negated, unknown or only a bank.
- {say: ["I have SBI Cashback and Axis ACE but not Infinia, which for 900 on Swiggy?"], gets: best_card, cards: [sbi-cashback, axis-ace], has: [Infinia], clean: true}
- {say: ["mere paas axis ace aur sbi cashback hai, infinia nahi hai. zomato ke liye kaunsa?"], gets: best_card, cards: [sbi-cashback, axis-ace], has: [infinia]}
- {say: ["I have SBI Cashback and Amex Platinum Travel, which for 5000 on Amazon?"], gets: best_card, cards: [sbi-cashback], has: [Amex]}
- {say: ["Axis ACE or HDFC Swiggy card for 600 on Zomato?"], gets: best_card, cards: [axis-ace], has: [HDFC Swiggy, Zomato]}
- {say: ["I have Zorblax and SBI Cashback, which for 900 on Swiggy?"], gets: best_card, cards: [sbi-cashback], has: [Zorblax]}
- {say: ["I have an HDFC card and SBI Cashback, which for 900 on Swiggy?"], gets: best_card, cards: [sbi-cashback], has: [HDFC]}
- {say: ["I have an HDFC card and SBI Cashback, which for 900 on Swiggy?", "regalia gold"], gets: best_card, cards: [sbi-cashback, hdfc-regalia-gold], amount: 900}

# Follow-ups.
- {say: [&two "SBI Cashback or Amazon Pay ICICI for 900 on Swiggy?", "and for 2000 on Amazon?"], gets: best_card, cards: [sbi-cashback, icici-amazon-pay], amount: 2000, has: [Prime], clean: true}
- {say: [*two, "and for 2000 on Amazon?", "I have Prime"], gets: best_card, nets: {icici-amazon-pay: 100}}
- {say: [*two, "and for 2000 on Amazon?", "no"], gets: best_card, nets: {icici-amazon-pay: 60}}
- {say: [*two, "2000 on Amazon", "yes", "I don't have Prime"], gets: best_card, nets: {icici-amazon-pay: 60}}
- {say: [*two, "what about 5000 of clothes?", "in a shop"], gets: best_card, nets: {sbi-cashback: 50}}
- {say: [*two, "what about 5000 of clothes?", "in a shop", "online"], gets: best_card, nets: {sbi-cashback: 250}}
- {say: [*two, "I also have Axis ACE"], gets: best_card, cards: [sbi-cashback, icici-amazon-pay, axis-ace], amount: 900}
- {say: [*two, "what if it's 3000?"], gets: best_card, amount: 3000, has: [Swiggy]}
- {say: [*two, "I don't have the SBI Cashback any more"], gets: best_card, cards: [icici-amazon-pay]}
- {say: [*two, "aur petrol ke liye?"], gets: best_card, cards: [sbi-cashback, icici-amazon-pay]}
- {say: [*two, "what is my balance", "which card should I use for 1500 on Uber?"], gets: best_card, cards: [sbi-cashback, icici-amazon-pay], amount: 1500, clean: true}
- {say: ["which of my cards should I use for 700 on Zomato?", "axis ace and sbi cashback"], gets: best_card, cards: [sbi-cashback, axis-ace], amount: 700}
- {say: ["I have Axis ACE and SBI Cashback", "2000 on Flipkart"], gets: best_card, cards: [sbi-cashback, axis-ace], amount: 2000}

# What is asked for, and what the person may not have.
- {say: ["Axis ACE or HDFC Millennia for 2 tickets of 450 each on BookMyShow?", "900"], gets: best_card, nets: {hdfc-millennia: 45}}
- {say: ["HDFC Millennia has a limit of 200000 and I also have Axis ACE. Which for 1500 on Uber?", "1500"], gets: best_card, nets: {hdfc-millennia: 75}}
- {say: ["Axis ACE or HDFC Millennia for 900 on Swiggy and 5000 on Amazon?"], gets: best_card, has: [one at a time]}
- {say: ["I have HDFC Millennia and Axis ACE, already used up my Millennia cap this month. Which for 3000 on Myntra?"], gets: best_card, cards: [axis-ace], has: [used up], clean: true}
- {say: ["Axis ACE or HDFC Millennia for 40000 on Amazon, will I hit the cap?"], gets: best_card, cards: [axis-ace, hdfc-millennia]}
- {say: ["Axis ACE or HDFC Millennia for 40000 on Amazon? I have not used the cap"], gets: best_card, cards: [axis-ace, hdfc-millennia]}
- {say: ["Axis ACE or HDFC Millennia for 40000 on Amazon? I have the full cap left"], gets: best_card, cards: [axis-ace, hdfc-millennia]}
- {say: ["Axis ACE or HDFC Millennia for 40000 on Amazon, mind the cap this month"], gets: best_card, cards: [axis-ace, hdfc-millennia]}
- {say: [*two, "what is the SBI Cashback cap this month"], not: best_card}
- {say: [*two, "I hit the cap on SBI Cashback"], gets: best_card, cards: [icici-amazon-pay], amount: 900}
- {say: [*two, "my sbi cashback cap is already over"], gets: best_card, cards: [icici-amazon-pay], amount: 900}
- {say: ["Millennia or SBI Cashback for a $200 hotel in Dubai?"], gets: best_card, has: [depends on which, back before the markup]}
- {say: ["how much cashback will I get on HDFC Millennia for 7000 on Myntra"], gets: best_card, nets: {hdfc-millennia: 350}}

# A year.
- {say: ["my Regalia Gold is lifetime free, how much does it give me a year"], gets: year, has: [You told us, You gain]}
- {say: ["is my Regalia Gold worth it", "its lifetime free for me"], gets: year, has: [You told us, You gain]}
- {say: ["is my Axis ACE worth it? I hardly use it"], gets: year, cards: [], has: [What do you spend]}
- {say: ["is Regalia Gold worth it if it is not lifetime free"], gets: year, has: [you lose]}
- {say: ["is my Regalia Gold worth it", "is it lifetime free?"], gets: find, has: ["₹2,500"]}
- {say: ["is my Axis ACE worth it? I hardly use it", "I don't know"], gets: year, spend: typical}
- {say: ["is my Axis ACE worth it? I hardly use it", "1500"], gets: year, has: ["your ₹1,500 a month", you lose]}
- {say: ["is SBI Cashback worth it, I only use it for fuel and rent", "4000 on fuel"], gets: year, spend: {fuel: 4000}, has: [you lose]}
- {say: ["is SBI Cashback worth it", "I spend 3000 a week online"], gets: year, spend: {online: 13000}}
- {say: ["is SBI Cashback worth it, I spend 3000/week online"], gets: year, spend: {online: 13000}}
- {say: ["is SBI Cashback worth it", "8000/month on fuel"], gets: year, spend: {fuel: 8000}}
- {say: ["is SBI Cashback worth it", "I spend 3000 online every other week"], gets: year, cards: [], has: [What do you spend]}
- {say: ["should I keep my Regalia Gold or close it? They charged 2500 again"], gets: year, cards: [hdfc-regalia-gold], spend: typical}
- {say: ["should I keep my Regalia Gold or close it? They charged 2500 again", "around 30k a month"], gets: year, has: ["your ₹30,000 a month", you lose]}
- {say: ["2000 on groceries and 1000 eating out each month on HSBC Live+. Am I losing money on the fee?"], gets: year, spend: {groceries: 2000, dining: 1000}, has: ["₹2,421.18"]}
- {say: ["Atlas fee is 5000. I spend 6 lakh a year on flights. Worth it?"], gets: year, has: [called]}
- {say: ["I spend 30000 a month online on sbi cashback, how much will I get"], gets: year, spend: {online: 30000}}
- {say: ["என் கார்டு வருடத்திற்கு எவ்வளவு ரூபாய் தருகிறது?"], gets: year}
- {say: ["is my Regalia Gold's fee worth it?"], gets: year, cards: [hdfc-regalia-gold], spend: typical, has: [typical]}
- {say: ["what does my card give me in rupees a year?"], gets: year, has: [called]}
- {say: ["what does my card give me in rupees a year?", "sbi cashback"], gets: year, cards: [sbi-cashback]}
- {say: ["benefits of axis ace", "what does my card give me in rupees a year?"], gets: year, cards: [axis-ace]}
- {say: ["hdfc infinia", "is it worth the fee?"], gets: year, cards: [hdfc-infinia]}
- {say: ["Should I keep paying for Axis Magnus?"], gets: year, cards: [axis-magnus]}
- {say: ["I spend 20k a month online, is SBI Cashback worth it?"], gets: year, cards: [sbi-cashback], spend: {online: 20000}}
- {say: ["how much would axis ace earn me per year with 6000 on groceries and 3000 on fuel every month"], gets: year, spend: {groceries: 6000, fuel: 3000}}
- {say: ["Is the 2500 fee on Regalia Gold justified?"], gets: year, spend: typical}
- {say: ["is SBI Cashback worth it?", "I spend 1.2 lakh a year on Amazon"], gets: year, spend: {amazon: 10000}}
- {say: ["which is better, SBI Cashback or HDFC Millennia?"], gets: year, cards: [sbi-cashback, hdfc-millennia]}
- {say: [*two, "are they worth their fees?"], gets: year, cards: [sbi-cashback, icici-amazon-pay]}
- {say: ["kya regalia gold ki fees vasool hoti hai?"], gets: year, cards: [hdfc-regalia-gold]}
- {say: ["एसबीआई कैशबैक से साल में कितना फायदा होगा?"], gets: year, cards: [sbi-cashback]}
- {say: ["எஸ்பிஐ கேஷ்பேக் கார்டில் ஒரு வருடத்திற்கு எவ்வளவு கிடைக்கும்?"], gets: year, cards: [sbi-cashback]}
- {say: ["regalia gold fee ku worth ah?"], gets: year, cards: [hdfc-regalia-gold]}

# The market.
- {say: ["Best card for online shopping"], gets: best_on_offer, has: [CASHBACK SBI, 5%, ₹999, fictional], clean: true}
- {say: ["which credit card gives the most cashback on fuel?"], gets: best_on_offer, clean: true}
- {say: ["swiggy ke liye sabse accha card kaunsa hai"], gets: best_on_offer, clean: true}
- {say: ["பெட்ரோலுக்கு சிறந்த கார்டு எது?"], gets: best_on_offer, clean: true}
- {say: ["Best card for online shopping", "and for groceries?"], gets: best_on_offer}
- {say: ["best sbi card for dining"], gets: best_on_offer, has: [SBI], clean: true}

# Not the wallet's.
- {say: ["I was charged twice 900 on Swiggy on my HDFC Millennia"], gets: general_faq}
- {say: ["cashback not credited for my 4000 Flipkart order on SBI Cashback"], gets: general_faq}
- {say: ["send 500 to Meena from my hdfc millennia or sbi cashback"], gets: banking_operation}
- {say: [*two, "send 500 to Meena"], gets: banking_operation}
- {say: [*two, "pay 200 for coffee"], gets: banking_operation}
- {say: [*two, "how much did I spend on Swiggy last month?"], gets: banking_operation}
- {say: [*two, "what is my balance"], gets: banking_operation}
- {say: ["how much did I spend on my card this year?"], gets: banking_operation}
- {say: ["I lost my Millennia and my SBI Cashback at the petrol pump"], gets: general_faq}
- {say: ["how many lounge visits does regalia gold give a year?"], gets: find}
- {say: ["is my Regalia Gold's fee worth it?", "does it have lounge access?"], gets: find, has: [Regalia Gold]}
- {say: ["what is the annual fee of axis ace"], gets: find}
- {say: ["which of your credit cards is best for travel?"], gets: product_advice}
- {say: ["can I buy some more cards for my family?"], not: best_on_offer}
- {say: ["in which section of your website do I order a spare card"], not: best_on_offer}
- {say: ["my gym fee is 2000 a month, is it worth it?"], not: year}
- {say: ["is a fixed deposit worth it?"], gets: investment_inquiry}
