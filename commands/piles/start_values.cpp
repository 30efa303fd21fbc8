#include "commands/piles/start_values.hpp"

#include "piles/nim/nim_solver.hpp"

namespace bullpen::commands {
namespace {

using piles::Winner;

// By whether the mover wins when the first player starts, and when the second does.
constexpr const char* kClasses[] = {"N", "L", "R", "P"};

std::optional<int> class_of(const piles::Solution& solution, piles::Position position) {
  const Winner as_first = solution.outcome(position).winner;
  position.back() = piles::kSecondToMove;
  const Winner as_second = solution.outcome(position).winner;
  if (as_first >= Winner::draw || as_second >= Winner::draw) return std::nullopt;
  return 2 * static_cast<int>(as_first) + static_cast<int>(as_second);
}

}  // namespace

output::Record add_classes(const piles::Solution& solution, const piles::Starts& starts,
                           std::vector<reports::SolvedStart>& rows, const RunControl& control) {
  for (reports::SolvedStart& row : rows) {
    const std::optional<int> found = class_of(solution, row.start);
    row.more.set("class", found ? output::Value(kClasses[*found]) : output::Value());
  }
  std::array<std::int64_t, std::size(kClasses)> counts{};
  starts.for_each_run(control, [&](const piles::StartRun& run) {
    for (std::int64_t lane = 0; lane < run.length; ++lane) {
      if (const std::optional<int> found = class_of(solution, run.position_at(lane))) ++counts[*found];
    }
    return true;
  });
  return {{"L", counts[1]}, {"R", counts[2]}, {"N", counts[0]}, {"P", counts[3]}};
}

void add_nim_values(const piles::Game& game, std::vector<reports::SolvedStart>& rows,
                    const RunControl& control) {
  piles::nim::NimSolver solver(game);
  for (reports::SolvedStart& row : rows) row.more.set("grundy", output::Value());
  for (reports::SolvedStart& row : rows) row.more.set("grundy", solver.value(row.start, control));
}

}  // namespace bullpen::commands
