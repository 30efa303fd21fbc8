// A word list in any format is refused, or else it gives a game whose secrets are its words.
#include <cstdlib>

#include "formats/words/word_list.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

using namespace bullpen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const std::string text = io::decode_text({reinterpret_cast<const char*>(data), size}, "list");
    const engine::WordList list = engine::parse_word_list(text, "list",
                                                          {.length = static_cast<int>(size % 4),
                                                           .isograms = size % 5 == 0,
                                                           .column = size % 7 == 0   ? "2"
                                                                     : size % 7 == 1 ? "word"
                                                                                     : ""});
    const engine::Rules rules = engine::Rules::from_words(list.words);
    if (rules.words.size() != list.words.size()) std::abort();
    for (std::size_t i = 0; i < list.words.size(); ++i) {
      if (rules.as_stored(rules.text(rules.words[i])) != list.words[i]) std::abort();
    }
  } catch (const InputError&) {
  }
  return 0;
}
