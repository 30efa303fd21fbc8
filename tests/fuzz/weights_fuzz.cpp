// A table of weights is refused, or else its weights suit the game.
#include "formats/words/weights.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

using namespace bullpen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  engine::Game game(size % 2 == 0 ? engine::Rules::from_words({"at", "be", "to"})
                                  : engine::Rules::numeric("bulls:2x3"));
  engine::Costs costs;
  try {
    const std::string text = io::decode_text({reinterpret_cast<const char*>(data), size}, "table");
    costs.weights =
        engine::parse_weights(text, "table", game, {size % 5 == 0 ? "2" : "", {{0.5, 1}}}).weights;
  } catch (const InputError&) {
    return 0;
  }
  game.set_costs(costs);
  return 0;
}
