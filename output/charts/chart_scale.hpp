#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bullpen::output {

struct Tick {
  double value;
  std::string label;
};

// What an axis spans, and where it is marked.
struct Scale {
  double low = 0;
  double high = 1;
  bool logarithmic = false;
  std::vector<Tick> ticks;
  bool is_named = false;  // the ticks are names, so one that is left out cannot be told from its neighbours

  // 0 at `low` and 1 at `high`.
  double fraction(double value) const;
};

// The extent of some data.
struct Extent {
  double low = 0;
  double high = 0;
  bool empty = true;
  bool whole = true;  // whole numbers get no fractional ticks

  void add(double value);
};

// Marks at round numbers. The scale is the extent, widened by `margin` of its length at both ends.
Scale numeric_scale(const Extent& extent, bool logarithmic, double margin);

// The places 0, 1, 2... in slots of equal width, with at most `most_ticks` of them named.
Scale category_scale(const std::vector<std::string>& names, std::size_t most_ticks);

// The same for `count` places that stand for the whole numbers from `first`.
Scale counting_scale(std::int64_t first, std::int64_t count, std::size_t most_ticks);

// The least of 1, 2, 5, 10, 20... times a power of ten that is at least `step`.
double round_step(double step);

// Short, and exact for whole numbers.
std::string number_label(double value);

}  // namespace bullpen::output
