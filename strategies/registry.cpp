#include "strategies/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::strategies {

// Each is defined in the file of its name.
std::unique_ptr<engine::Strategy> make_random(const Settings&);
std::unique_ptr<engine::Strategy> make_simple(const Settings&);
std::unique_ptr<engine::Strategy> make_knuth(const Settings&);
std::unique_ptr<engine::Strategy> make_most_parts(const Settings&);
std::unique_ptr<engine::Strategy> make_expected_size(const Settings&);
std::unique_ptr<engine::Strategy> make_entropy(const Settings&);
std::unique_ptr<engine::Strategy> make_optimal(const Settings&);
std::unique_ptr<engine::Strategy> make_narrow_search(int width);  // in optimal.cpp

namespace {

constexpr std::string_view kWidthPrefix = "width:";

// Callers keep the reference, so each width has one entry that lasts.
const StrategyEntry& narrow_search(std::string_view name) {
  const std::int64_t width = io::parse_integer(name.substr(kWidthPrefix.size())).value_or(0);
  if (width < 1 || width > std::int64_t{engine::kMaxCodes}) {
    throw InputError("--strategy: width:K takes a whole number from 1 to {}, not {}", engine::kMaxCodes,
                     io::in_quotes(name.substr(kWidthPrefix.size())));
  }
  static std::mutex mutex;
  static std::map<std::int64_t, StrategyEntry> entries;
  const StrategyEntry entry{fmt::format("{}{}", kWidthPrefix, width), "the narrow search's tree",
                            [width](const Settings&) { return make_narrow_search(static_cast<int>(width)); },
                            engine::TableUse::search};
  const std::lock_guard lock(mutex);
  return entries.try_emplace(width, entry).first->second;
}

}  // namespace

const std::vector<StrategyEntry>& built_in_strategies() {
  static const std::vector<StrategyEntry> entries = {
      {"simple", "the first possible secret", make_simple, engine::TableUse::replies},
      {"random", "any possible secret, from --seed", make_random, engine::TableUse::replies},
      {"knuth", "the least largest part", make_knuth},
      {"most-parts", "the most parts", make_most_parts},
      {"expected-size", "the least sum of squared part sizes", make_expected_size},
      {"entropy", "the least sum of n log n", make_entropy},
      {"optimal", "the exact search's tree", make_optimal, engine::TableUse::search},
  };
  return entries;
}

bool is_built_in_name(std::string_view name) {
  return name.starts_with(kWidthPrefix) ||
         std::ranges::any_of(built_in_strategies(), [&](const auto& entry) { return entry.name == name; });
}

const StrategyEntry& find_strategy(std::string_view name) {
  if (name.starts_with(kWidthPrefix)) return narrow_search(name);
  std::vector<std::string> names;
  for (const StrategyEntry& entry : built_in_strategies()) {
    if (entry.name == name) return entry;
    names.push_back(entry.name);
  }
  names.emplace_back("width:K");
  throw InputError("--strategy: there is no strategy {}{}; choose from {}", io::in_quotes(name),
                   io::did_you_mean(name, names), io::join(names, ", "));
}

}  // namespace bullpen::strategies
