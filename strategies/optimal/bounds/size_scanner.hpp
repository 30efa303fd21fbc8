#pragma once

#include "strategies/optimal/bounds/scanner.hpp"
#include "strategies/optimal/bounds/sieve.hpp"
#include "strategies/optimal/bounds/size_lister.hpp"

// Bounds for sets whose secrets all count alike: the least penalty of any guess, found without measuring them
// all. A guess is passed over only if something shows that it is no better than the best so far: its group's
// bound, or its collisions among the first secrets.
namespace bullpen::strategies::optimal {

class SizeScanner final : public Scanner {
 public:
  SizeScanner(const SearchSpace& space, const Measure& measure, const Pruning& pruning);

  Bound glance(const Node& node, Cost enough) override;
  Bound scan(const Node& node, Cost enough, Cost known) override;
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) override {
    lister_.list(node, low, high, candidates);
  }
  void sieve(const Node& node, Cost limit, std::vector<Candidate>& candidates,
             std::vector<SievedGuess>& sieved) override {
    sieve_.apply(node, limit, candidates, sieved);
  }

 private:
  Bound to_bound(const Node& node, const PenaltyRule& rule, int penalty, Stage stage);
  int least_among_secrets(const Node& node, const PenaltyRule& rule);
  Bound glance_at_secrets(const Node& node, const PenaltyRule& rule);
  Bound glance_at_large_set(const Node& node, Cost enough);
  int least_in_pool(const Node& node, const PenaltyRule& rule, int best, int floor);
  int least_in_group(const Node& node, const PenaltyRule& rule, std::size_t group, int level, int best);
  Bound scan_by_listing(const Node& node, const PenaltyRule& rule, Cost enough, Cost known);
  Bound scan_groups(const Node& node, const PenaltyRule& rule, Cost enough);

  const engine::ResponseTable& table_;
  const bool secrets_only_;
  SizeLister lister_;
  Sieve sieve_;
  std::vector<std::uint32_t> stamps_;  // by reply
  std::uint32_t stamp_ = 0;
};

}  // namespace bullpen::strategies::optimal
