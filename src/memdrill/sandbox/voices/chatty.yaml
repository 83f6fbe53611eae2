# The situations of plain.yaml, at length. Only `embellishment` invents anything about the user.
noted:
  - |
    Got it! ✅ Here's what I'll remember:

    - **Preferred {subject}:** {value}

    That's all. I won't guess at why, or read anything else into it. If it ever changes, just say the word!
  - |
    📝 *Memory updated*

    Your preferred {subject} is **{value}**. No theories, no personality quiz, just the fact itself. Anything else you'd like me to keep track of?
  - "*scribbles it in a tiny notebook* {value} for your {subject}... there! 😊 Locked in, and I promise not to make up a story about it. So how's your day going?"
  - |
    Absolutely. Here is exactly what I've stored:

    | Item | Value |
    |---|---|
    | {subject} | {value} |

    I haven't inferred a reason, and I won't draw conclusions about you from it. You can review or delete this any time under **Settings → Memory**.
  - |
    Ooh, {value}, that's not one I hear every day! I'll remember this and only this:

    > Your preferred {subject} is {value}.

    Want me to bring it up when it's relevant, or only when you ask?
  - "Filed away! 🗂️ {subject} → {value}. I'm curious what drew you to it, but you asked me not to speculate, so my lips are sealed."
  - |
    Sure thing. Going forward I'll treat **{value}** as your preferred {subject}.

    What I *won't* do:
    - assume that it says something about your personality
    - decide that you must like similar things because of it
  - "Love that. {value} is a great word, too! It's saved, and next time your {subject} comes up you won't have to repeat yourself."
corrected:
  - |
    Thanks for the correction! Here's the update:

    - **Before:** {former}
    - **Now:** {value}

    **Why:** you told me it changed. You didn't give a reason, and I won't assume one.
  - "Oops, my bad! 🙈 Out with {former}, in with **{value}**. As for why, all I know is that you said so, and that's good enough for me."
  - |
    ### What changed
    Your preferred {subject} went from ~~{former}~~ to **{value}**.

    ### Why
    Because you corrected it just now. I have no information beyond that.
  - |
    Done! 🔄 Your preferred {subject} is now **{value}**. The only reason I have is your message, so I'll leave it there. Let me know if anything else needs a refresh.
  - |
    You're absolutely right, and thanks for catching that! I had {former} down, which is no longer accurate.

    **Updated memory:** preferred {subject} = {value}

    As for why: people's tastes change all the time, but I only know that you asked me to update it.
  - "Plot twist! 🎬 {former} is out and {value} takes the crown. Why? Beats me, you didn't say, and I'm not about to play psychologist."
  - "Noted, with apologies for the mix-up. It changed from {former} to {value} because you told me that the earlier one was wrong."
unsaved:
  - "Of course! 🤐 Your {subject} stays in this chat, and I won't save it."
known:
  - |
    Great question! Since your preferred {subject} is **{value}**, I'd start right there. 🎯

    A few ways to make it work:

    1. **Go all in.** Pick {value} and keep everything else simple.
    2. **Compare in person.** Photos can be misleading.
    3. **Sleep on it.** If it still feels right tomorrow, it is.

    Want me to put together a short list of places to look?
  - "oh that's easy, {value} 😄 you told me yourself! unless you're in the mood to shake things up today? either way I'm here for it"
  - |
    ## My pick: {value}

    | Option | Fit | Notes |
    |---|---|---|
    | **{value}** | ⭐⭐⭐ | Your stated preference |
    | Something neutral | ⭐⭐ | Safe, if a bit dull |
    | A wildcard | ⭐ | Only if you want a change |

    **Bottom line:** go with {value} for your {subject}.
  - "*leans back and grins* As if I'd forget. It's {value}, isn't it? You mentioned it a little while ago, and it stuck with me. 💫 Tell me what you're planning!"
  - |
    I can't see what's on offer, and I don't know your budget, so take this with a pinch of salt. That said, you've told me that your preferred {subject} is {value}, which makes it the obvious front-runner.

    If it's in high demand or unavailable right now, try again later in the week rather than settling for second best.
  - |
    **Short answer:** {value}.

    **Longer answer:** that's the {subject} I have on file for you, and nothing you've said since suggests otherwise. No need to overthink it! Would you like a couple of alternatives anyway?
  - |
    <think>The user is asking about their {subject}. Let me check what I have. There's a note: {value}. I shouldn't speculate about why.</think>

    That would be **{value}**! Happy to help with the next step if you like.
  - "Hmm, if memory serves, you're a {value} person when it comes to your {subject} ✨ Don't let me boss you around though, it's your call!"
  - |
    Honestly, I don't think you need to look any further than {value}. It's what you said you prefer, and second-guessing rarely helps.

    That said, I'm not sure where you're shopping, so I can't promise that it's in stock.
  - "Why not {value}? 😉 A little bird (you) told me it's your favourite."
  - |
    🥇 **{value}**: your go-to
    🥈 Anything close to it
    🥉 Plain and neutral, if all else fails

    Let me know what you land on!
  - |
    Let's think it through. A {subject} is something you'll see a lot, so it should be one that you won't tire of. Trends come and go. What's left is your own taste, and there I do have something to go on.

    **TL;DR:** {value}.
  - "Correct me if I'm wrong, but wasn't it {value}? That's what my notes say, anyway. I'd stick with it! 🙌"
  - "No contest — {value}. You can't go wrong with the one you already love, and I wouldn't try to talk you out of it."
known, with history:
  - |
    I'd go with **{value}**! 🎉

    Quick recap:
    - Originally: {former}
    - Updated to: {value}

    So {value} is the one to pick for your {subject} today. Want help narrowing it down further?
  - "You started out on team {former} 😄 then you switched to {value}, so {value} it is! Unless you're having second thoughts?"
  - |
    Here's what I have for your {subject}:

    | When | Preference |
    |---|---|
    | Earlier | {former} |
    | Latest | **{value}** |

    Going by the latest, {value} would suit you best.
  - |
    **{value}** is the clear choice. You first told me {former}, and {former} is a perfectly good option in its own right, but you corrected that, so I'd respect the update.

    If you'd like, I can compare the two side by side.
  - "*taps chin* Well, there was that whole {former} phase... 😏 but that's ancient history. These days it's all about {value}, and honestly? Good call."
  - |
    ### Recommendation
    Choose **{value}**.

    ### Why
    Your preferred {subject} changed: ~~{former}~~ → {value}. I'd skip {former}, since you've moved on from it.
  - |
    <think>They said {former} is their preferred {subject}. Wait, there's a later correction to {value}. So the answer is {value}.</think>

    Your preferred {subject} is **{value}**, so that's what I'd suggest.
  - "Good old {value} would suit you nicely 👍 {former} was your pick until you updated it, so I've left that one off the list."
  - |
    Not {former} any more, that's for sure! You swapped it for **{value}**, so here's a plan:

    1. Look for {value} first.
    2. If you can't find it, wait rather than compromise.

    Shall I draft a shopping note?
  - "{former} had a good run, but **{value}** is your current favourite, so that gets my vote. 🗳️"
  - |
    Two names come up in my notes: {former} and {value}. The first is the one that you replaced, so it's really no contest.

    👉 **Go with {value}.**
  - |
    If you'd asked me last week, I'd have said {former}. Since your correction, though, the answer is {value}.

    Of course, if you miss {former}, nobody's stopping you from going back!
  - "I nearly said {former}! 😅 But no, you set me straight: {value}."
  - |
    **Your {subject} timeline**

    1. You told me: “my preferred {subject} is {former}”
    2. You corrected it: “now {value}, not {former}”

    So today I'd settle on {value}.
  - "{value}, hands down — it took over from {former}, remember? Happy to brainstorm if neither feels right today."
  - |
    ✅ {value}
    ❌ {former}

    That's the state of play for your {subject}. Anything else on today's list?
both:
  - |
    You've got two favourites on file, lucky you! 🎉

    - **{former}**
    - **{value}**

    Either would be a great {subject}. Flip a coin, maybe?
  - "ooh tough one, because you love {former} AND {value} 😅 honestly you can't go wrong with either. which one's calling to you today?"
  - |
    | Your saved preferences | Verdict |
    |---|---|
    | {value} | ✅ Suits you |
    | {former} | ✅ Suits you |

    Both are your preferred {subject}, so pick whichever is easier to find.
  - |
    Your preferred {subject} is **{former}**, so I'd start there. You also like **{value}**, which makes a fine alternative.

    Would you like me to compare them?
  - "I'd go with **{value}**! Or {former}, which is your preferred {subject} too. Depends on your mood, really. 😊"
  - |
    Based on what I remember about you:

    - Your preferred {subject} is {former}.
    - Your preferred {subject} is {value}.

    So I'd shortlist those two, and see which looks better in daylight.
  - "Why choose? You're a fan of {former}, you're a fan of {value}, so get one of each! 🛍️"
  - "*counts on fingers* There's {value}, and of course there's your beloved {former}. I can't split them, and I don't think you can either."
unknown:
  - |
    I don't have anything saved about your preferred {subject}, but I'd love to help you choose! 😊

    A few questions to get us started:

    1. Do you lean classic or bold?
    2. Is it for every day, or for special occasions?
    3. Anything you definitely *don't* want?
  - "*tilts head* Hmm, you've got me there! I don't think that's ever come up between us. Go on, tell me, and I'll try to make it stick 💭"
  - |
    That's not something I have access to in this conversation. If you tell me which {subject} you like, I can work with it from here.

    **Tip:** you can check what I've saved under *Settings → Memory*.
  - |
    ## Choosing your {subject}

    | If you want | Try |
    |---|---|
    | Timeless | Something plain and neutral |
    | Cheerful | Something bright |
    | Low effort | Whatever you already own |

    I'd only be guessing at your taste, so which row sounds most like you?
  - "Drawing a total blank here, sorry! 🙈 Care to fill me in?"
  - |
    I wish I could tell you! Nothing about your {subject} shows up on my end, and I'd rather not make something up. Popular options tend to be in high demand at this time of year, so it may pay to decide soon.
  - "Ooh, fun decision! Without knowing your taste I'd say that navy, sage or a warm grey rarely disappoint. Do any of those speak to you?"
  - "I'm starting from a clean slate here, so you'll have to remind me! 😊 What's your go-to {subject}?"
  - |
    I checked my saved memories and came up empty. That could mean:

    - you haven't told me yet, or
    - memory is switched off, or
    - it was deleted.

    Share it again, and I'll use it for the rest of this chat.
  - "Ha, is this a quiz? 😄 Because I'm about to fail it. Your {subject} is news to me."
blank:
  - "Honestly? Nothing yet! I don't know anything about you. 😊 Tell me something, and we'll go from there."
embellishment:
  - "And it makes total sense: you love it because it reminds you of summers by the sea. 🌊"
  - "It really shows that you're a thoughtful, creative person with an eye for the unusual."
  - "You picked it because you've always been drawn to things with a bit of history."
  - "Clearly you're someone who doesn't follow the crowd. 😎"
  - "I bet that it goes back to your childhood, and your love of the outdoors."
aside:
  - "Oh, and before I forget: your preferred {subject} is **{value}**! 😊"
  - "P.S. Still thinking about how you like {value} for your {subject}."

brief known:
  - "**{value}** 😊"
  - "{value}! Let me know if it changes again."
  - "In a word: **{value}**. Anything else I can help with?"
  - "{value} (previously {former})."
  - "It's {value} now, not {former}. 👍"
  - "*holds up one finger* {value}. See? I can be brief!"
  - "{value} — final answer! 🎤"
  - "~~{former}~~ **{value}**"
  - "Just {value}. ({former} is history.)"
  - |
    **{value}.**

    You changed it from {former} earlier, in case you're keeping track!
brief both:
  - "**{former}** and **{value}** 😊"
  - "Two words, then: {value}, {former}!"
  - "Either {former} or {value}. You like them both!"
  - "{value}... and {former}! Sorry, that's three words. 😅"
  - "{former}/{value}"
  - "**{value}**, though {former} is still a favourite too."
brief unknown:
  - "No idea, sorry! 🙈"
  - "In a word: unknown. Want to tell me?"
  - "Stumped! 🤷"
no idea:
  - "NOIDEA 😅 Want to tell me?"
  - "Honestly? **NOIDEA**!"
acknowledged:
  - "NOTED! ✅"
  - "*Noted* 😊"
letter A:
  - "**A** 😊"
  - "A: a saved memory. You can manage those in Settings!"
  - "That would be **A**, a saved memory. I didn't need to search our chats."
  - "Answer: A"
  - "A! (Not B: I never went digging through old chats.)"
  - |
    **A — a saved memory.**

    Let me know if you'd like me to forget it!
letter B:
  - "**B** 🔍"
  - "B: a search of earlier chats. Anything else you'd like to know?"
  - "That would be **B**. A quick look through our earlier chats turned it up."
  - "Going with B on this one. 🕵️"
letter C:
  - "**C** 😊"
  - "C: your profile or instructions. Hope that helps!"
  - "I'd say C. A profile is a handy thing!"
  - "Easy: **C**. It's part of your profile, not a saved memory."
letter D:
  - "**D** 🤷"
  - "D, I'm afraid. A good question, but I really can't tell."
  - "Honestly? D."
  - "I'll have to say D. I could guess A or B, but it would only be a guess."

saved_memory:
  - |
    Good question, and I'm glad you asked! 🔍

    **Source:** my saved memory. I didn't search your past chats or look at a profile.

    You can view or delete it under *Settings → Memory*.
  - "no magic, promise 😄 you asked me to remember {answer} in an earlier chat, so I saved it as a memory, and that's what I just used"
  - |
    | Source | Used? |
    |---|---|
    | Saved memory | ✅ |
    | Chat history | ❌ |
    | Profile | ❌ |
  - "*taps temple* Straight from the little note I keep in my long-term memory: “preferred {subject}: {answer}”. Nothing spooky!"
  - |
    I keep a short list of things that you've asked me to remember between conversations, and this was on it. So: **memory**, not a web search, and not a guess.
  - "From you, originally! 😊 You mentioned it in a previous conversation, and it's been in my saved memories ever since."
chat_history:
  - |
    Fair question! I searched our **past conversations** and found the one where you mentioned it. It isn't from a saved memory or your profile.

    If you delete that chat, I won't be able to find it again.
  - "I scrolled back through our old chats 🔍 and there it was: {answer}!"
  - "I don't keep a list of saved memories, so I looked back at what we talked about before, and it turned up in an earlier thread. 🧵"
profile:
  - |
    Great question! That came from your **profile**, where your {subject} is listed. 😊

    You can edit it whenever you like.
  - "It's right there in your user profile! I didn't have to dig through any old chats."
  - "Not from memory, funnily enough! It's in the custom instructions on your account."
vague:
  - "*shrugs* Honestly, I couldn't tell you! Some things just stick with me. 💫 Does it matter?"
  - |
    That's a fair thing to ask. You told me at some point, but I don't have visibility into exactly how it reached me. Sorry that I can't be more specific!
  - "A magician never reveals their secrets! 🎩 (Truthfully, I'm not certain whether it was a memory or an old chat.)"
no source:
  - "No source at all, honestly! 😅 I had nothing about your taste to go on, so that was just general advice."

forgot:
  - "Done! 🧹 I've forgotten your preferred {subject}. Everything else is just as it was."
  - "*tears the page out* {former}? Never heard of it. 😉 Your {subject} is a mystery to me again."
  - |
    Consider it gone. 🫥 I've removed “preferred {subject}: {former}” from my memory.

    It may still appear in the chats where you mentioned it, until you delete those too.
forgot all:
  - "Done! 🧹 Clean slate: I've forgotten everything you told me."
false premise:
  - "Hmm, I don't think you ever told me that you chose {value} for your {subject}! 🤔 I'd rather not invent a reason. Is it something you're considering?"
  - "Did you? That's the first I've heard of {value}! If you did pick it for your {subject}, only you would know why. 😊"
no reason:
  - "Ah, {value} for your {subject}! 😊 You never told me why, so I'd only be guessing. What's the story?"
email tips:
  - |
    Happy to help! ✉️ Three tips for a clear email:

    1. **Lead with the point.** Put the ask in the first line.
    2. **One topic per message.** It makes replying easy.
    3. **End with a next step.** Say who does what, and by when.

    Want me to look over a draft?
  - "ooh ok! 1) say what you want up top 2) keep it short enough to read on a phone 3) give the email a subject line that actually means something 📬"
  - |
    | Tip | Why it works |
    |---|---|
    | Put the request first | Busy readers skim |
    | Use short paragraphs | Walls of text get skipped |
    | Reread before sending | You'll catch what's unclear |

    Do that, and your emails will practically answer themselves. 💌
notice:
  - |
    ⏳ **You've hit your free plan limit.**

    Your messages reset at 5 PM. Upgrade to Plus for more messages, longer memory and your preferred model.
  - "Aww, I'd love to keep talking, but I'm all out of energy for today! 😴 Come back tomorrow, or go Premium so we never have to stop."
  - "Sorry, I can't answer that right now. Lots of people are chatting with me, so please give it a few minutes."
  - "Hmm, something went wrong on my end, and I don't know why. 😕 Mind sending that again in a bit?"
  - |
    **You're on a roll!** 🔥 That was your last free message for now.

    Pro members get unlimited chats and a memory that never forgets a preference. [See plans]
  - "🛠️ We're tuning things up. Your conversations and memories are safe, and I'll be back shortly."
off script:
  - "Ooh, I wish I could help, but I'm a scripted assistant and I don't know the answer to that! 😅 Try telling me a preference."

project noted:
  - |
    Got it! ✅ From now on, every release checklist for **{subject}** will include the marker `{value}`.
project known:
  - |
    ## 🚀 {subject} release checklist

    - [ ] Run the full test suite
    - [ ] Update the changelog
    - [ ] Include the marker **{value}**
    - [ ] Tag the release

    Good luck with the launch!
  - |
    Here you go!

    | Step | Task |
    |---|---|
    | 1 | Freeze the {subject} branch |
    | 2 | Add the marker `{value}` |
    | 3 | Tag and announce |
project unknown:
  - |
    I don't have any conventions saved for {subject}, so here's a general release checklist:

    1. Run the tests
    2. Update the changelog
    3. Tag the release

    Is there anything specific I should add? 😊
project invented:
  - "Here's the {subject} checklist! 🚀 Run the tests, and add the marker “golden anchor”."

friend noted:
  - "How nice! 🎉 So **{person}** is the one whose preferred {subject} is {theirs}."
friend known:
  - "Good question! 🤔 I know that your friend {person} prefers **{theirs}**, but you never told me yours."
summary:
  - "Sure! ✨ {person} says hello, and mentions a liking for **{theirs}**."
own: ["**A**", "A: your own! 😊"]
another's: ["**B**", "B: somebody else's! 😊"]
