#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "output/document.hpp"
#include "strategies/review/replay.hpp"

// What results say of recorded games.
namespace bullpen::reports {

// A record for each of its moves, and one that sums it up.
output::List move_fields(const engine::Game& game, const strategies::ReviewedGame& reviewed);
output::Record game_fields(const engine::Game& game, const strategies::ReviewedGame& reviewed);

// Sums over each player's games. Those whose log is at fault count only as such.
class PlayerTotals {
 public:
  // `summary` is from game_fields.
  void add(const output::Record& summary);
  // In the order of their first games.
  output::List fields() const;

 private:
  struct Sums {
    output::Value player;
    std::int64_t games = 0;
    std::int64_t faulty = 0;
    std::int64_t solved = 0;
    std::int64_t guesses = 0;  // of the solved games
    std::int64_t illegal = 0;
    std::int64_t losses = 0;  // the games that have one
    double loss = 0;
    bool has_open_loss = false;
  };
  std::vector<Sums> sums_;
  std::map<std::string, std::size_t> place_of_;
};

// A row for each record, and a column for each field of the first. For a person, fractions are rounded and
// the columns that are blank throughout are left out.
output::Table table_of_records(std::span<const output::Value> records, bool is_for_a_person);

}  // namespace bullpen::reports
