"""The rules that read a reply's wording.

An English reply is graded in these steps:

1. `tokens` and `sentences` split it into words, clauses and sentences.
2. `mentions` gives each mention of a value a `Usage`, such as "the user's" or "former".
3. `back_references` updates those usages from clauses such as "that's your favourite".
4. `labels` picks the label. `conclusion` and `comparison` can confirm it or make it unclear.

`sources` and `grounding` share step 1. `lexicon` and `clause_shapes` hold the phrases to match.
`foreign` reads other languages, and `tasks` reads the reply to a task.
"""
