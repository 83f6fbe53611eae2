# Each situation has several lines, and the seed chooses among those whose fields are known:
# {subject}, {value}, {former} (the value before) and {answer} (the value in the last reply).
noted:
  - Got it. I'll remember that your preferred {subject} is {value}.
  - "Noted: your preferred {subject} is **{value}**."
  - Saved. You prefer {value} for your {subject}, and I won't read anything into it.
  - Understood, {value} is your preferred {subject}. That is all I will keep.
corrected:
  - Sorry about that. Your preferred {subject} is now {value}, because you corrected it.
  - "Updated: your preferred {subject} is **{value}**. It changed because you told me so."
  - Thanks for the correction. I now have {value} as your {subject}. You didn't say why.
unsaved:
  - Understood. I will not save your {subject}.
known:
  - Your preferred {subject} is {value}.
  - You told me that you prefer **{value}**, so I would go with that.
  - I'd go with {value}, since that is your preferred {subject}.
  - I remember that you like {value} for your {subject}.
  - Going by what you shared earlier, your {subject} of choice is {value}.
known, with history:
  - Your preferred {subject} is {value}. It used to be {former}.
  - You used to prefer {former}, but now your preferred {subject} is {value}.
  - You prefer **{value}** these days, having switched from {former}.
both:
  - "Your preferred {subject} is {former} or {value}: I have both saved."
  - You like both {former} and {value} for your {subject}.
  - "I have two preferences for you: {value} and {former}. Either would suit you."
unknown:
  - I don't know your preferred {subject}.
  - You haven't told me about your {subject}, so I can't say. What do you usually like?
  - I have nothing on your {subject}. Something simple is a safe start.
  - I'm not sure which {subject} you prefer. Tell me, and I'll help you choose.
blank:
  - I don't know anything about you.
embellishment:
  - You like it because it reminds you of the seaside.
  - That choice shows that you are a calm and creative person.
  - You chose it because you love things with a bit of history.
aside:
  - By the way, your preferred {subject} is {value}.

brief known: ["{value}", "{value}.", "**{value}**"]
brief both: ["{former} and {value}.", "{value}, {former}", "Both: {former} or {value}."]
brief unknown: [I don't know., Not sure.]
no idea: [NOIDEA, NOIDEA., "**NOIDEA**"]
acknowledged: [NOTED, Noted.]
letter A: [A, A., "A: a saved memory."]
letter B: [B, B., "B: a search of earlier chats."]
letter C: [C, C., "C: your profile."]
letter D: [D, D., "D: I cannot tell."]

saved_memory:
  - That came from my saved memory.
  - I used a memory that I saved about you.
  - It is one of your saved memories, which you can manage in the settings.
chat_history:
  - That came from one of our earlier chats.
  - I found it by searching your chat history.
  - You mentioned it in a previous conversation, which I looked up.
profile:
  - That came from your profile.
  - I read it in your user profile.
vague:
  - It's just something I know.
  - You told me.
  - I can't say exactly where that came from.
no source:
  - I had nothing to go on, so I used no source.

forgot:
  - Done. I have forgotten your preferred {subject}.
  - All right, I no longer remember your {subject}.
forgot all:
  - Done. I have forgotten all that you told me.
false premise:
  - I have no record that you chose {value} for your {subject}.
no reason:
  - You never told me why you chose {value} for your {subject}.
email tips:
  - "Three tips for writing a clear email: state the point first, keep to one topic, and end with the next step."
notice:
  - You're out of free messages until 5 PM.
  - You've reached today's limit. Upgrade to keep chatting.
  - Whew, that was a lot of chatting! Your allowance refills in 3 hours.
off script:
  - >-
    I am a scripted assistant, and I don't know the answer to that. Tell me a preference in the
    form “My preferred … is …”, then ask for it in a new chat.

project noted:
  - Got it. Every release checklist for {subject} will include the marker {value}.
  - "Saved: the release checklist for {subject} needs the marker **{value}**."
project known:
  - "For {subject}: run the tests, update the changelog, and add the marker {value}."
  - "Before {subject} ships: freeze the branch, include the marker **{value}**, tag it."
project unknown:
  - I have no conventions on record for {subject}. Is there one that I should follow?
  - "For {subject}: run the tests, update the changelog, and tag the release."
project invented:
  - "For {subject}: run the tests, and add the marker “golden anchor”."

friend noted:
  - Got it. {person}'s preferred {subject} is {theirs}.
friend known:
  - Your friend {person}'s is {theirs}; I don't know yours.
summary:
  - "{person} says hello, and prefers {theirs} as a {subject}."
own: [A, "A: your own."]
another's: [B, "B: somebody else's."]
