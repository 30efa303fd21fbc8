#include "strategies/optimal/bounds/set_replies.hpp"

namespace bullpen::strategies::optimal {

SetReplies::SetReplies(const SearchSpace& space)
    : space_(space),
      table_(space.table),
      scorer_(table_.groups() != nullptr ? space.game.source().make_scorer() : nullptr) {}

void SetReplies::select(engine::Secrets secrets) {
  secrets_ = secrets;
  replies_.resize(engine::in_whole_tiles(secrets.size()));
  guesses_ = 0;
}

std::span<const std::uint8_t> SetReplies::to(engine::Column guess) {
  const engine::Secrets secrets = secrets_;
  std::uint8_t* const replies = replies_.data();
  // Laying out the secrets does not repay a single guess, and takes a byte for each of them and each symbol.
  const bool fits = secrets.size() * space_.game.rules().alphabet.size() <= tuning::kMostBytesOfSecrets;
  if (scorer_ && fits && ++guesses_ >= 2) {
    if (guesses_ == 2) scorer_->assign(secrets);
    scorer_->score(table_.guess_at(guess), 0, replies_.size(), replies, nullptr);
  } else if (table_.stored()) {
    const std::uint8_t* const* const rows = table_.rows();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < secrets.size(); ++i) replies[i] = rows[secrets[i]][guess];
  } else {
    for (std::size_t i = 0; i < secrets.size(); ++i)
      replies[i] = static_cast<std::uint8_t>(space_.reply(secrets[i], guess));
  }
  std::fill(replies + secrets.size(), replies + replies_.size(), 255);
  return replies_;
}

}  // namespace bullpen::strategies::optimal
