"""*Made the Cut!*: cards, rules, play, exact odds and bulk play. Rule ids are in docs/rules.md."""
