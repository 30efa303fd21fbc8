#include "engine/table/anagram_groups.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"

namespace bullpen::engine {

AnagramGroups::AnagramGroups(const Game& game)
    : symbols_(game.source().codes().alphabet.size()),
      scorer_(Feedback(FeedbackKind::jotto, game.rules().length), game.source().codes()) {}

std::unique_ptr<AnagramGroups> AnagramGroups::make(const Game& game, std::span<const CodeId> columns) {
  constexpr std::size_t kLeastGuessesInAGroup = 3;  // on average
  constexpr std::size_t kMostGroups = 1 << 17;      // so that their memory needs no accounting
  if (game.rules().table || !game.rules().feedback().rule().traits.has_anagram_groups ||
      game.rules().length > kMostLength)
    return nullptr;
  std::unique_ptr<AnagramGroups> groups(new AnagramGroups(game));
  std::vector<CodeId> firsts;
  for (Column column = 0; column < columns.size(); ++column) {
    const Code& guess = game.codes()[columns[column]];
    if (!firsts.empty() && std::is_permutation(guess.begin(), guess.begin() + groups->length(),
                                               game.codes()[firsts.back()].begin()))
      continue;
    if (firsts.size() == kMostGroups) return nullptr;
    firsts.push_back(columns[column]);
    groups->starts_.push_back(column);
  }
  if (firsts.size() * kLeastGuessesInAGroup > columns.size()) return nullptr;
  groups->starts_.push_back(static_cast<Column>(columns.size()));
  groups->scorer_.assign(firsts);
  groups->holders_.resize((firsts.size() + 63) / 64 * groups->symbols_);
  for (std::size_t group = 0; group < firsts.size(); ++group) {
    for (const std::uint8_t symbol : std::span(game.codes()[firsts[group]]).first(groups->length()))
      groups->holders_[group / 64 * groups->symbols_ + symbol] |= std::uint64_t{1} << group % 64;
  }
  return groups;
}

}  // namespace bullpen::engine
