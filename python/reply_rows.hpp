#pragma once

#include <numeric>
#include <vector>

#include "engine/game.hpp"

namespace bullpen::python {

// A secret's replies to all guesses, in their order. The engine's own table keeps anagrams together instead,
// and scoring a row afresh is quicker than putting one of its rows in order.
class ReplyRows {
 public:
  explicit ReplyRows(const engine::Game& game) : game_(game) {
    // A table's labels are not its replies.
    if (game.rules().table) return;
    in_order_ = game.cache().find<InOrder>();
    if (!in_order_) in_order_ = game.cache().keep(std::make_shared<InOrder>(game));
    bytes_.resize(2 * in_order_->scorer->width());
  }

  // Calls visit(guess, reply) for each guess.
  template <class Visit>
  void for_each_reply(engine::CodeId secret, Visit visit) {
    const std::size_t end = game_.guess_count();
    if (!in_order_) {
      for (engine::CodeId guess = 0; guess < end; ++guess) visit(guess, game_.score(secret, guess));
      return;
    }
    std::uint8_t* const low = bytes_.data();
    std::uint8_t* const high = low + bytes_.size() / 2;
    in_order_->scorer->score(secret, 0, bytes_.size() / 2, low, high);
    for (std::size_t guess = 0; guess < end; ++guess)
      visit(guess, static_cast<engine::Reply>(low[guess] + engine::kLowReplies * high[guess]));
  }

 private:
  struct InOrder {
    explicit InOrder(const engine::Game& game)
        : scorer(game.source().make_scorer()),
          bytes_each(game.rules().length + game.rules().alphabet.size()) {
      std::vector<engine::CodeId> guesses(game.guess_count());
      std::iota(guesses.begin(), guesses.end(), 0);
      scorer->assign(guesses);
    }
    std::size_t bytes() const { return scorer->width() * bytes_each; }

    std::unique_ptr<engine::Scorer> scorer;
    std::size_t bytes_each;
  };

  const engine::Game& game_;
  std::shared_ptr<const InOrder> in_order_;
  std::vector<std::uint8_t> bytes_;  // the high ones stay 0 where replies have none
};

}  // namespace bullpen::python
