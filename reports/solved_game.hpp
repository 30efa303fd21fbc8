#pragma once

#include <memory>

#include "output/document.hpp"
#include "piles/nim/nim_solver.hpp"
#include "piles/tally.hpp"

// What `pile solve` has found, with its fields and tables.
namespace bullpen::reports {

struct SolvedStart {
  piles::Position start;
  piles::Outcome outcome;
  piles::WinningMoves winning_moves;
  piles::WinningMoves best_moves;  // in a scoring game
  output::Record more;             // its class, score or nim value
};

struct SolvedGame {
  std::shared_ptr<const piles::Game> game;
  piles::Starts starts;
  piles::Language language;
  std::optional<piles::Winner> only;  // the winner of the starts that are listed
  std::unique_ptr<const piles::Solution> solution;
  piles::Tally tally;
  std::unique_ptr<piles::nim::NimSolver> nim_values;  // if they were asked for
  std::vector<std::int64_t> nim_value_counts;         // of the starts, by value
  std::vector<SolvedStart> rows;                      // the first ones, or all
  std::int64_t starts_without_moves = 0;              // listed with a winner, but with unknown winning moves

  std::int64_t row_count() const { return only ? tally.of(*only) : tally.starts(); }
  std::optional<std::int64_t> nim_value(piles::PositionView position) const {
    return nim_values ? nim_values->known_value(position) : std::nullopt;
  }
  SolvedStart row(piles::Position start, piles::Outcome outcome, piles::WinningMoves winning_moves) const;

  // `summary`, and perhaps `classes` and `grundy_counts`.
  output::Record summary_fields() const;
  output::Table summary_table() const;
  output::Table nim_value_table() const;
  // What the search left unknown, in sentences.
  std::vector<std::string> unknown_parts() const;
};

output::List position_fields(const piles::Game& game, std::span<const SolvedStart> rows);
output::Table position_table(const piles::Game& game, std::span<const SolvedStart> rows,
                             piles::Language language);

}  // namespace bullpen::reports
