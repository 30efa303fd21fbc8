#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.hpp"
#include "formats/words/notes.hpp"
#include "formats/words/numbers.hpp"
#include "runtime/run_control.hpp"

// Tables of secrets and their weights, as people save them. docs/formats.md has the rules.
namespace bullpen::engine {

// What the numbers of a file are: the weights themselves, or their logarithms.
enum class WeightScale { linear, log10, ln, log2 };
// The names that options use, in the order of the enumeration.
const std::vector<std::string>& weight_scale_names();

struct WeightOptions {
  std::string column;                           // the name, or the number from 1, of the column of weights
  std::optional<WrittenNumber> default_weight;  // a weight itself, on any scale
  // Fractions are scaled up to whole numbers, but no further than to this sum.
  double most_scaled_sum = 1e12;
  // Each is needed only where the file leaves a doubt.
  std::optional<WeightScale> scale;
  std::optional<char> decimal_mark;
};

struct WeightList {
  std::vector<std::int64_t> weights;  // as Costs holds them
  int decimals = 0;                   // they are the file's times 10 to this power
  bool is_rounded = false;
  Notes notes;  // how the file was read
};

// `text` is valid UTF-8. Throws InputError, naming `source` and the line, for a weight that is negative
// or missing, and for a column that can be read in two ways.
WeightList parse_weights(std::string_view text, std::string_view source, const Game& game,
                         const WeightOptions& options = {}, const RunControl& control = {});

}  // namespace bullpen::engine
