#include "cli/word_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "engine/words/word_list.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

constexpr const char* kSystemDictionary = "/usr/share/dict/words";

engine::WordList read_list(const std::string& name, engine::WordFilter filter,
                           std::vector<std::string>& messages) {
  filter.drop_names = name == "system";
  const std::string path = filter.drop_names ? kSystemDictionary : name;
  if (filter.drop_names && access(kSystemDictionary, R_OK) != 0) {
    throw InputError(fmt::format(
        "this machine has no dictionary at {}; install one (on Debian, wamerican) or name a file", path));
  }
  const io::DecodedText file = io::decode_text(io::read_bytes(path, engine::kMaxWordListBytes), path);
  engine::WordList list = engine::parse_word_list(file.text, path, filter);
  // A code page is only guessed, so the user should know.
  if (!file.encoding.starts_with("UTF")) list.notes.push_back("read as " + file.encoding);
  if (const std::string summary = list.summary(); !summary.empty()) messages.push_back(path + ": " + summary);
  return list;
}

}  // namespace

engine::Rules read_word_options(const Arguments& arguments, std::vector<std::string>& messages) {
  engine::WordFilter filter{
      .length = static_cast<int>(arguments.integer("length", 1, engine::kMaxLength).value_or(0)),
      .isograms = arguments.has("isograms")};
  if (const auto merges = arguments.text("merge-letters"))
    filter.merges = engine::parse_letter_merges(*merges);
  const engine::WordList secrets = read_list(*arguments.text("words"), filter, messages);
  filter.length = secrets.length;
  const auto more = arguments.text("guess-words");
  engine::Rules rules = engine::Rules::from_words(
      secrets.words, more ? read_list(*more, filter, messages).words : std::vector<std::string>());
  rules.merges = filter.merges;
  return rules;
}

}  // namespace bullpen::cli
