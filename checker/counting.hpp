// The bounds that need no lemma: count and ahead, and quick ways to them. Only bounds.cpp includes this.
#pragma once

#include "checker.hpp"

namespace bullpen::checker {

using Rows = std::span<const Bytes* const>;       // of a table, one for each secret of a set
using Capacities = std::span<const std::size_t>;  // c_k, for each k that the guesses left allow
using Costs = Lanes<std::uint32_t>;
inline constexpr std::uint32_t kNoStrategy = UINT32_MAX;  // even 65535 secrets, found one by one, cost less

inline Cost to_cost(std::uint32_t lane) { return lane == kNoStrategy ? kInfinite : lane; }
VECTORISED static Cost least(const Costs& costs) { return to_cost(std::ranges::min(costs)); }

// R3: a strategy's total is at most size * depth, so a larger bound shows that there is none.
inline Cost past_ceiling(const Set& set, int depth) { return std::ssize(set) * depth + 1; }

// R1 and S4, for a block of columns. Every secret pays for the guess, and once more for each k such that
// k more guesses do not find it.
VECTORISED static Costs count_by_kinds(Rows rows, std::size_t block, const std::vector<Kind>& kinds,
                                       Capacities capacities) {
  std::array<Lanes<std::uint16_t>, 256> sizes;
  sizes[0].fill(rows.size());  // the first kind has those that no other has
  for (std::size_t kind = 1; kind < kinds.size(); ++kind) {
    sizes[kind].fill(0);
    for (std::size_t start = 0; start < rows.size(); start += 255) {  // bytes are quicker, but hold no more
      Bytes matches{};
      for (const Bytes* row : rows.subspan(start, std::min<std::size_t>(255, rows.size() - start))) {
        for (std::size_t i = 0; i < kBlock; ++i) matches[i] += row[block][i] == std::uint8_t(kind);
      }
      for (std::size_t i = 0; i < kBlock; ++i) sizes[kind][i] += matches[i];
    }
    for (std::size_t i = 0; i < kBlock; ++i) sizes[0][i] -= sizes[kind][i];
  }
  Lanes<std::uint16_t> not_found;
  Costs costs;
  costs.fill(rows.size());
  for (const std::size_t capacity : capacities) {
    if (capacity >= rows.size()) return costs;
    not_found.fill(0);
    for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
      const std::uint16_t found = std::min(rows.size(), kinds[kind].wins + kinds[kind].replies * capacity);
      for (std::size_t i = 0; i < kBlock; ++i) not_found[i] += std::max(sizes[kind][i], found) - found;
    }
    for (std::size_t i = 0; i < kBlock; ++i) costs[i] += not_found[i];
  }
  for (std::size_t i = 0; i < kBlock; ++i) costs[i] = not_found[i] > 0 ? kNoStrategy : costs[i];
  return costs;
}

// S3, for a small set: two for each secret, and one more for each that gets the reply of an earlier one.
// It stops once every cost is `enough`.
VECTORISED static Costs count_by_repeats(Rows rows, std::size_t block, Cost enough) {
  Bytes repeats{};
  for (std::size_t next = 1; next < rows.size(); ++next) {
    if (2 * std::ssize(rows) + std::ranges::min(repeats) >= enough) break;
    Bytes matches{};
    for (const Bytes* row : rows.first(next)) {
      for (std::size_t i = 0; i < kBlock; ++i) matches[i] += row[block][i] == rows[next][block][i];
    }
    for (std::size_t i = 0; i < kBlock; ++i) repeats[i] += matches[i] > 0;
  }
  Costs costs;
  for (std::size_t i = 0; i < kBlock; ++i) costs[i] = 2 * rows.size() + repeats[i];
  return costs;
}

// R7, for ascending sizes, which it takes out of `queue`. Each node joins the r least that are left, and the
// first only so many that all later ones are full. Nodes ascend too, and form a second queue behind the
// first.
inline Cost huffman(std::vector<Cost>& queue, std::size_t r, int depth) {
  const std::size_t n = queue.size();
  std::size_t room = 1, leaf = 0, node = n;
  for (int i = 0; i < depth && room < n; ++i) room *= r;
  Cost sum = 0;
  for (std::size_t count = (n - 2) % (r - 1) + 2; leaf + node + 1 < n + queue.size(); count = r) {
    Cost joined = 0;
    while (count-- > 0)
      joined += queue[leaf < n && (node == queue.size() || queue[leaf] <= queue[node]) ? leaf++ : node++];
    sum += queue.emplace_back(joined);
  }
  queue.clear();
  return room < n ? kInfinite : sum;
}

// One for each thread.
class Counter {
 public:
  explicit Counter(const Game& game) : game_(game), table_(game.table), sizes_(table_.reply_kinds.size()) {
    // Where guesses win, each secret's own tells it from all others.
    std::map<std::pair<Table::Row, Table::Row>, Id> firsts;
    for (const Id id : game.secrets) {
      const Table::Row& high = (table_.high_bytes.empty() ? table_.low_bytes : table_.high_bytes)[id];
      first_alike_[id] =
          game.has_wins() ? id : firsts.insert({{table_.low_bytes[id], high}, id}).first->second;
    }
    // R1: at most capacities_[k] secrets are found within k guesses, and each of the rest takes one more.
    const std::size_t secrets = game_.secrets.size();
    while (capacities_.back() < secrets)
      capacities_.push_back(std::min(secrets, 1 + (table_.reply_kinds.size() - 1) * capacities_.back()));
    for (std::size_t size = 1, depth = 0; size <= secrets; ++size) {
      if (size > capacities_[depth]) ++depth;
      fullest_.push_back(fullest_.back() + static_cast<Cost>(depth));
    }
  }

  Cost count(const Set& set, int depth) {
    if (!game_.ends_known) return set.size() > capacities(depth).back() ? kInfinite : fullest_[set.size()];
    classes_.clear();
    for (const Id secret : set) {
      if (class_sizes_[first_alike_[secret]]++ == 0) classes_.emplace_back(0, first_alike_[secret]);
    }
    for (auto& [size, first] : classes_) size = std::exchange(class_sizes_[first], 0);
    std::ranges::sort(classes_);
    for (const auto& [size, first] : classes_) queues_[0].push_back(size);
    return huffman(queues_[0], r_, depth);
  }

  // No more than ahead(), and far quicker: S2 where there are no groups or few secrets, and otherwise S4.
  Cost glance(const Set& set, int depth) {
    if (game_.ends_known) return 0;
    if (table_.shared_kinds.empty() || set.size() < 8) return best_secret(set, depth, 2 * std::ssize(set));
    Cost best = kInfinite;
    for (const Costs& costs : count_groups(set, depth)) best = std::min(best, least(costs));
    return best;
  }

  // The least cost by counting of any guess (S5), but no more than `enough` or past_ceiling().
  Cost ahead(const Set& set, int depth, Cost enough) {
    if (game_.ends_known && count(set, depth) == 0) return 0;
    Cost best = std::min(enough, past_ceiling(set, depth));
    if (tries_secrets_apart(set)) best = best_secret(set, depth, best);
    for_blocks(best, set, depth, [&](std::size_t, const Costs& all) { best = std::min(best, least(all)); });
    return best;
  }

  // For each code, whether it is in the pool and may cost less than `limit`, which is at most past_ceiling().
  std::vector<std::uint8_t> guesses_below(const Set& set, int depth, Cost limit) {
    std::vector<std::uint8_t> flags(game_.codes.size());
    for_blocks(limit, set, depth, [&](std::size_t block, const Costs& costs) {
      for (std::size_t i = 0; i < kBlock; ++i)
        flags[table_.guess_at[block * kBlock + i]] = to_cost(costs[i]) < limit;
    });
    for (const Id guess : set) flags[guess] |= tries_secrets_apart(set);
    return flags;
  }

 private:
  Capacities capacities(int depth) const {
    return Capacities(capacities_).first(std::min<std::size_t>(depth + 1, capacities_.size()));
  }
  bool is_small(const Set& set) const { return !game_.ends_known && set.size() <= table_.reply_kinds.size(); }
  // Whether for_blocks() may miss the set's own secrets as guesses, or overrate their costs.
  bool tries_secrets_apart(const Set& set) const { return is_small(set) || is_consistent_; }

  // A guess's cost by counting (R1, R2), or anything from `enough` on once that is reached.
  // With the ending `known`, count() must have found the set's classes.
  Cost count_guess(const Set& set, int depth, Id guess, Cost enough) {
    const std::size_t most = capacities(depth - 1).back();
    const std::size_t column = table_.column_of[guess];
    if (game_.ends_known) {
      for (const auto& [size, first] : classes_) queues_[table_.reply(first, column)].push_back(size);
      Cost cost = std::ssize(set);
      for (const auto& [size, first] : classes_)
        cost += huffman(queues_[table_.reply(first, column)], r_, depth - 1);
      return cost;
    }
    // Each secret takes this guess and, unless that wins, at least one more.
    Cost cost = 2 * std::ssize(set) - (std::ranges::binary_search(set, guess) ? 1 : 0);
    std::size_t counted = 0;
    for (; counted < set.size() && cost < enough; ++counted) {
      if (set[counted] == guess) continue;
      const std::size_t size = ++sizes_[table_.reply(set[counted], column)];
      cost = size > most ? kInfinite : cost + fullest_[size] - fullest_[size - 1] - 1;
    }
    for (std::size_t i = 0; i < counted; ++i) sizes_[table_.reply(set[i], column)] = 0;
    return cost;
  }

  // The least cost by counting of a guess from the set itself, or `enough` if that is less.
  Cost best_secret(const Set& set, int depth, Cost enough) {
    for (std::size_t i = 0; i < set.size() && (game_.ends_known || enough > fullest_[set.size()]); ++i)
      enough = std::min(enough, count_guess(set, depth, set[i], enough));
    return enough;
  }

  // S4: what every guess of a group costs at least, for each block of groups.
  const std::vector<Costs>& count_groups(const Set& set, int depth) {
    rows_.clear();
    for (const Id secret : set) rows_.push_back(table_.shared_symbols[table_.group_of[secret]].data());
    for (std::size_t block = 0; block < group_costs_.size(); ++block)
      group_costs_[block] = count_by_kinds(rows_, block, table_.shared_kinds, capacities(depth - 1));
    return group_costs_;
  }

  // rows_ must hold the set's low bytes, which are its replies if the game has up to 256.
  Costs count_block(const Set& set, int depth, std::size_t block, Cost enough) {
    const std::vector<Kind>& kinds = table_.reply_kinds;
    if (kinds.size() <= 256 && is_small(set)) return count_by_repeats(rows_, block, enough);
    if (kinds.size() <= 256 && !game_.ends_known)
      return count_by_kinds(rows_, block, kinds, capacities(depth - 1));
    Costs costs;
    for (std::size_t i = 0; i < kBlock; ++i) {
      const Id guess = table_.guess_at[block * kBlock + i];
      costs[i] = std::min<Cost>(kNoStrategy, count_guess(set, depth, guess, enough));
    }
    return costs;
  }

  // Calls visit(block, costs) for each block that may hold a guess whose cost by counting is below `limit`,
  // which may fall meanwhile. S2: only a small set has a guess that costs less than two for each secret.
  template <class Visit>
  void for_blocks(const Cost& limit, const Set& set, int depth, Visit visit) {
    const Cost floor = game_.ends_known ? count(set, depth) : 2 * std::ssize(set);
    if (limit <= floor || is_consistent_) return;
    if (!table_.shared_kinds.empty()) count_groups(set, depth);
    rows_.clear();
    for (const Id secret : set) rows_.push_back(table_.low_bytes[secret].data());
    for (std::size_t group = 0, block = 0; group + 1 < table_.group_starts.size(); ++group) {
      const Cost bound = std::max(floor, to_cost(group_costs_[group / kBlock][group % kBlock]));
      block = std::max(block, table_.group_starts[group] / kBlock);
      for (; bound < limit && block * kBlock < table_.group_starts[group + 1]; ++block)
        visit(block, count_block(set, depth, block, limit));
    }
  }

  const Game& game_;
  const Table& table_;
  const bool is_consistent_ = game_.pool == "consistent";
  std::vector<std::size_t> capacities_ = {0};  // by depth, up to the first that holds every secret
  std::vector<Cost> fullest_ = {0};            // the counting bound, by size
  std::vector<std::uint32_t> sizes_;           // by reply; all zero between calls
  // For R7. The sizes are zero and the queues empty between calls.
  const std::size_t r_ = std::max<std::size_t>(2, table_.reply_kinds.size() - (game_.has_wins() ? 0 : 1));
  std::vector<Id> first_alike_ = std::vector<Id>(game_.codes.size()), class_sizes_ = first_alike_;
  std::vector<std::pair<Cost, Id>> classes_;  // of the set counted last: each one's size and first secret
  std::vector<std::vector<Cost>> queues_{table_.reply_kinds.size()};            // by reply
  std::vector<const Bytes*> rows_;                                              // of the set at hand
  std::vector<Costs> group_costs_{blocks_for(table_.group_starts.size() - 1)};  // zero if there are no groups
};

}  // namespace bullpen::checker
