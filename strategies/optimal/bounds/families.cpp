#include "strategies/optimal/bounds/families.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies::optimal {

namespace {

using FamilyList = std::vector<std::vector<engine::CodeId>>;
constexpr std::size_t kMostMembers = 64;  // a bit for each

// The largest first.
FamilyList families_of_words(const engine::Game& game) {
  FamilyList found;
  for (int position = 0; position < game.rules().length; ++position) {
    std::map<engine::Code, std::vector<engine::CodeId>> by_rest;
    for (const engine::CodeId secret : game.secrets()) {
      engine::Code rest = game.codes()[secret];
      rest[position] = 0;
      by_rest[rest].push_back(secret);
    }
    for (auto& [rest, secrets] : by_rest) {
      secrets.resize(std::min(secrets.size(), kMostMembers));
      if (secrets.size() >= tuning::kLeastInAFamily) found.push_back(std::move(secrets));
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });
  return found;
}

// In a table, a family is a secret with those that the fewest guesses tell from it. The closest come first.
FamilyList families_of_rows(const engine::ResponseTable& table) {
  const engine::Secrets secrets = table.game().secrets();
  if (secrets.size() < tuning::kLeastInAFamily || secrets.size() > tuning::kMostRowsForFamilies) return {};
  using Sample = std::array<std::uint8_t, tuning::kColumnsThatCompareRows>;
  std::vector<Sample> samples(secrets.size());
  for (std::size_t i = 0; i < secrets.size(); ++i) {
    for (std::size_t j = 0; j < samples[i].size(); ++j)
      samples[i][j] =
          static_cast<std::uint8_t>(table.reply(secrets[i], j * table.columns() / samples[i].size()));
  }
  std::multimap<int, std::vector<engine::CodeId>> by_spread;
  std::vector<std::pair<int, engine::CodeId>> others(secrets.size());
  for (const Sample& own : samples) {
    for (std::size_t i = 0; i < secrets.size(); ++i) {
      std::uint8_t same = 0;
      for (std::size_t j = 0; j < own.size(); ++j) same += own[j] == samples[i][j] ? 1 : 0;
      others[i] = {std::ssize(own) - same, secrets[i]};
    }
    const auto nearest = std::span(others).first(std::min(others.size(), tuning::kMostRowsInAFamily));
    std::ranges::partial_sort(others, others.begin() + std::ssize(nearest));
    const int spread = nearest[tuning::kLeastInAFamily - 1].first;
    std::vector<engine::CodeId>& members = by_spread.emplace(spread, 0)->second;
    for (const auto& [distance, secret] : nearest) {
      if (distance <= spread + spread / 2 + 1) members.push_back(secret);
    }
    std::ranges::sort(members);
  }
  FamilyList found;
  for (const auto& [spread, members] : by_spread) {
    const auto holds_them = [&own = members](const auto& family) {
      return std::ranges::includes(family, own);
    };
    if (found.size() < tuning::kMostFamilies && std::ranges::none_of(found, holds_them))
      found.push_back(members);
  }
  return found;
}

}  // namespace

Families::Families(const engine::ResponseTable& table, std::size_t max_bytes)
    : table_(table), places_(table.game().id_count()) {
  FamilyList found = table.game().rules().table ? families_of_rows(table) : families_of_words(table.game());
  found.resize(std::min({found.size(), tuning::kMostFamilies, max_bytes / bytes_each()}));
  for (std::uint32_t family = 0; family < found.size(); ++family) {
    for (std::uint32_t member = 0; member < found[family].size(); ++member)
      places_[found[family][member]].push_back({family, member});
    families_.emplace_back().secrets = std::move(found[family]);
  }
}

std::size_t Families::bytes_each() const {
  return tuning::kBytesEachFamily + 64 * std::size_t{table_.columns()};
}

void Families::Family::list_splits(const engine::ResponseTable& table) {
  std::map<Parts, std::uint32_t> numbers;
  std::vector<engine::Reply> replies;
  Parts parts;
  for (engine::Column column = 0; column < table.columns(); ++column) {
    replies.clear();
    parts.clear();
    for (std::size_t member = 0; member < secrets.size(); ++member) {
      const engine::Reply reply = table.reply(secrets[member], column);
      if (reply == engine::kWin) continue;
      const auto part =
          static_cast<std::size_t>(std::find(replies.begin(), replies.end(), reply) - replies.begin());
      if (part == parts.size()) {
        replies.push_back(reply);
        parts.push_back(0);
      }
      parts[part] |= Members{1} << member;
    }
    // A lone secret takes one guess, which may_fit_after() always has to spare.
    std::erase_if(parts, [](Members part) { return std::has_single_bit(part); });
    const auto [entry, is_new] = numbers.try_emplace(parts, splits.size());
    if (is_new) splits.push_back(parts);
    split_of.push_back(entry->second);
  }
}

// For two guesses or more, of which the first makes these parts.
bool Families::Family::may_fit_after(const Parts& parts, Members members, int guesses) {
  return std::all_of(parts.begin(), parts.end(),
                     [&](Members part) { return may_fit(part & members, guesses - 1); });
}

// False only if no strategy finds them all in time. Out of steps it says true, which rules nothing out.
bool Families::Family::may_fit(Members members, int guesses) {
  const int size = std::popcount(members);
  if (size <= guesses) return true;
  if (guesses == 1) return false;
  if (const auto entry = known.find(members); entry != known.end()) {
    if (guesses >= entry->second.enough || guesses <= entry->second.too_few)
      return guesses >= entry->second.enough;
  }
  if (steps_left < splits.size()) return true;
  steps_left -= splits.size();

  std::vector<std::uint8_t> largest(splits.size(), 1);
  for (std::size_t i = 0; i < splits.size(); ++i) {
    for (const Members part : splits[i])
      largest[i] = std::max<int>(largest[i], std::popcount(part & members));
  }
  // No guess takes more than this out of the largest part, here or in any subset, and one guess finds only
  // one.
  const int least = *std::min_element(largest.begin(), largest.end());
  const int most_left = std::min(size - 1, 1 + (guesses - 2) * (size - least));
  bool fits = false;
  for (int left = least; left <= most_left && !fits; ++left) {
    for (std::size_t i = 0; i < splits.size() && !fits; ++i)
      fits = largest[i] == left && may_fit_after(splits[i], members, guesses);
  }
  if (known.size() >= tuning::kMostSubsetsOfAFamily) known.clear();
  (fits ? known[members].enough : known[members].too_few) = guesses;
  return fits;
}

void Families::rule_out(engine::Secrets secrets, int guesses, std::span<std::uint64_t> columns) const {
  if (guesses < 2 || std::ssize(secrets) <= guesses) return;
  std::vector<Members> present(families_.size());
  for (const engine::CodeId secret : secrets) {
    for (const Place place : places_[secret]) present[place.family] |= Members{1} << place.member;
  }
  for (std::size_t i = 0; i < present.size(); ++i) {
    // Too few are not worth a look. A guess tells several words apart, but perhaps only one row from the
    // rest.
    if (std::popcount(present[i]) <= guesses + (table_.game().rules().table ? -1 : 1)) continue;
    Family& family = families_[i];
    const std::lock_guard lock(family.mutex);
    if (family.splits.empty()) family.list_splits(table_);
    family.steps_left = tuning::kStepsForAFamily;
    // A family that fits with a guess to spare rules out no guess.
    if (family.may_fit(present[i], guesses - 1)) continue;
    if (!family.may_fit(present[i], guesses)) return std::fill(columns.begin(), columns.end(), 0);
    std::vector<std::optional<bool>> may_begin(family.splits.size());
    for (std::size_t tile = 0; tile < columns.size(); ++tile) {
      for (std::uint64_t left = columns[tile]; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        const std::uint32_t split = family.split_of[tile * engine::kTileWidth + lane];
        if (!may_begin[split])
          may_begin[split] = family.may_fit_after(family.splits[split], present[i], guesses);
        if (!*may_begin[split]) columns[tile] ^= std::uint64_t{1} << lane;
      }
    }
  }
}

}  // namespace bullpen::strategies::optimal
