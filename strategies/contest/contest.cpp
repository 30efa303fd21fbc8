#include "strategies/contest/contest.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cmath>

#include "engine/evaluator.hpp"
#include "runtime/errors.hpp"
#include "strategies/optimal/search_space.hpp"

namespace bullpen::strategies {
namespace {

// `label` is read each time, and must outlive the settings.
RunControl::Settings with_progress_label(const RunControl& control, const std::string& label) {
  RunControl::Settings settings = control.nested();
  if (settings.on_progress) {
    settings.on_progress = [&label, show = settings.on_progress](const std::string& text) {
      show(label + ": " + text);
    };
  }
  return settings;
}

bool is_the_optimum(const Standing& row) {
  return row.kind == ContestantKind::built_in && row.name == "optimal";
}

// Null for a tree or a bot.
const StrategyEntry* entry_of(const Contestant& contestant) {
  const auto* built_in = std::get_if<const StrategyEntry*>(&contestant.player);
  return built_in != nullptr ? *built_in : std::get_if<StrategyEntry>(&contestant.player);
}

// Of all threads, and of the child processes that have ended.
double cpu_seconds_so_far() {
  double seconds = 0;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime})
      seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  }
  return seconds;
}

}  // namespace

double Standing::quantile(double Timing::* clock, double fraction) const {
  std::vector<double> sorted;
  for (const Timing& timing : timings) sorted.push_back(timing.*clock);
  std::ranges::sort(sorted);
  const double place = fraction * static_cast<double>(sorted.size() - 1);
  return std::lerp(sorted.at(static_cast<std::size_t>(place)),
                   sorted.at(static_cast<std::size_t>(std::ceil(place))), place - std::floor(place));
}

std::optional<std::int64_t> Standings::gap(const Standing& row) const {
  return optimum && row.tree ? std::optional(row.cost.value_or(row.summary.total()) - *optimum)
                             : std::nullopt;
}

std::vector<const Standing*> Standings::exact_rows() const {
  std::vector<const Standing*> exact;
  for (const Standing& row : rows) {
    if (row.tree) exact.push_back(&row);
  }
  return exact;
}

Contest::Contest(const engine::Game& game, Settings settings, const RunControl& control)
    : game_(game), settings_(settings), control_(control) {
  if (!game.costs().are_given()) return;
  constexpr std::int64_t kMostInADuel = 3'000'000'000;
  standings_.weight = game.costs().weight_of(game.secrets());
  while (*standings_.weight / standings_.duel_unit > kMostInADuel) standings_.duel_unit *= 10;
}

engine::ResponseTable Contest::table(engine::TableUse use) {
  const double start = control_.elapsed_seconds();
  engine::ResponseTable table(game_, control_, use);
  if (use != engine::TableUse::replies)
    standings_.table_seconds = standings_.table_seconds.value_or(0) + control_.elapsed_seconds() - start;
  return table;
}

void Contest::play(const Contestant& contestant, const engine::ResponseTable* table, const RunControl& own,
                   Standing& row) const {
  if (const auto* bot = std::get_if<Bot>(&contestant.player)) {
    BotRecord record = run_bot(*bot, game_, own);
    row.tree = std::move(record.tree);
    row.summary = std::move(record.summary);
    row.is_unfinished = record.is_unfinished;
    return;
  }
  if (const auto* file = std::get_if<const engine::TreeFile*>(&contestant.player)) {
    engine::Verdict verdict = engine::verify(game_, **file, own);
    if (!verdict.tree) {
      throw Failure("it is no valid strategy for {} ('bullpen verify' lists every problem): {}",
                    game_.rules().name(), verdict.problems.front());
    }
    row.tree = std::move(verdict.tree);
  } else {
    row.tree = engine::evaluate(*entry_of(contestant)->make(settings_), *table, own);
  }
  row.summary = engine::summarize(*row.tree);
}

std::optional<Standing> Contest::play_timed(const Contestant& contestant) {
  control_.throw_if_stopped();
  const StrategyEntry* entry = entry_of(contestant);
  const auto shared = entry != nullptr ? std::optional(table(entry->table_use)) : std::nullopt;
  Standing row{contestant.name, contestant.kind(), contestant.source};
  const double cpu_before = cpu_seconds_so_far();
  const RunControl own(with_progress_label(control_, contestant.name));
  try {
    play(contestant, shared ? &*shared : nullptr, own, row);
  } catch (const Failure& failure) {
    standings_.dropouts.push_back({contestant.name, failure.what()});
    return std::nullopt;
  }
  row.seconds = own.elapsed_seconds();
  row.timings = {{row.seconds, cpu_seconds_so_far() - cpu_before}};
  return row;
}

const Standing* Contest::enter(const Contestant& contestant) {
  std::optional<Standing> row = play_timed(contestant);
  if (!row) return nullptr;
  if (row->tree) {
    row->cost = engine::cost_of(*row->tree, game_.costs());
    row->weighed = engine::summarize(*row->tree, game_.costs());
    const std::int64_t unit = standings_.duel_unit;
    for (std::int64_t& weight : row->weighed.distribution) weight = (weight + unit / 2) / unit;
  }
  if (is_the_optimum(*row)) standings_.optimum = row->cost;
  const Standing& added = standings_.rows.emplace_back(std::move(*row));
  if (added.is_unfinished) control_.throw_if_stopped();
  return &added;
}

bool Contest::time_again(const Contestant& contestant) {
  const auto row = std::ranges::find(standings_.rows, contestant.name, &Standing::name);
  if (row == standings_.rows.end()) return true;
  const std::optional<Standing> again = play_timed(contestant);
  if (!again) {
    standings_.rows.erase(row);
    return false;
  }
  if (again->is_unfinished) control_.throw_if_stopped();
  row->timings.push_back(again->timings.front());
  row->seconds = row->quantile(&Timing::seconds, 0.5);
  return true;
}

void Contest::measure_regret() {
  if (standings_.exact_rows().empty()) return;
  const engine::StrategyTree* best = nullptr;
  for (const Standing& row : standings_.rows) {
    if (is_the_optimum(row)) best = &*row.tree;
  }
  std::string label;
  const RunControl own(with_progress_label(control_, label));
  const engine::ResponseTable searched = table(engine::TableUse::search);
  optimal::search_within_memory(searched, own, [&] {
    RegretMeter meter(searched, best, own);
    // From the last row up, so that the user's own contestants are done first if the time runs out.
    for (auto row = standings_.rows.rbegin(); row != standings_.rows.rend(); ++row) {
      if (!row->tree) continue;
      label = "regret of " + row->name;
      row->regret = meter.measure(*row->tree);
      if (!row->regret->optimum) control_.throw_if_stopped();
      standings_.optimum = row->regret->optimum;
    }
  });
}

}  // namespace bullpen::strategies
