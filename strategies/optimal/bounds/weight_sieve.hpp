#pragma once

#include <variant>
#include <vector>

#include "strategies/optimal/bounds/sieve_kernel.hpp"
#include "strategies/optimal/weighted_cost.hpp"

// The sieve's glance under weights and costs, for a table of groups. A class has so many places for secrets
// that are found with the next guess. Its heaviest secrets take them, and the others pay for one more. The
// heaviest of the top class may win, which saves less than if it were the part's heaviest. Charges are
// rounded down.
//
// A lane holds a group's free places as bits, a field for each class. A secret takes the lowest bit of its
// field.
namespace bullpen::strategies::optimal {

class WeightSieve {
 public:
  // `table` has the node's rows. The groups that it leaves out cannot win, and make `rest` parts at most.
  void fill(const WeightedCost& costs, const Node& node, const SieveTable& table, int rest);
  // What a part costs beyond its bound by counting, at least. `members` has a bit for each of its secrets.
  Cost gain(std::span<const std::uint64_t> members) const;

  // By secret and column: the field of the secret's class, and what it saves if it wins there.
  template <class Lane>
  struct Rows {
    std::vector<Lane> fields;
    std::vector<Lane> savings;
  };
  // What the kernel reads. Charges are in units of 2 to the power `shift_`, so that their sums fit 15 bits.
  struct Table {
    std::variant<Rows<std::int16_t>, Rows<std::int32_t>> rows;
    std::size_t width;
    std::array<std::int16_t, engine::kMaxKernelRows> charges;  // by secret, if it finds no place
  };

 private:
  template <class Lane>
  void fill_rows(const SieveTable& table, double second);

  Table table_{};
  int shift_ = 0;
  std::size_t rest_ = 0;
  std::vector<double> weights_;
  std::vector<std::int16_t> misses_;  // by secret, if it is the heaviest of its part
  std::vector<double> counted_;       // by place in a part: its price beyond that of the second guess
};

}  // namespace bullpen::strategies::optimal
