#include "commands/codes/word_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "engine/words/word_list.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

constexpr const char* kSystemDictionary = "/usr/share/dict/words";

engine::WordList read_list(const std::string& name, const char* option, engine::WordFilter filter,
                           Files& files) {
  filter.drop_names = name == "system";
  const std::string path = filter.drop_names ? kSystemDictionary : name;
  if (filter.drop_names && access(kSystemDictionary, R_OK) != 0) {
    throw InputError(fmt::format(
        "this machine has no dictionary at {}; install one (on Debian, wamerican) or name a file", path));
  }
  const io::DecodedText file = files.read(path, option, engine::kMaxWordListBytes);
  engine::WordList list = engine::parse_word_list(file.text, path, filter);
  // A code page is only guessed, so the user should know.
  if (!file.encoding.starts_with("UTF")) list.notes.push_back("read as " + file.encoding);
  if (const std::string summary = list.summary(); !summary.empty())
    files.notes.push_back(path + ": " + summary);
  return list;
}

}  // namespace

engine::Rules read_word_options(const Arguments& arguments, Files& files) {
  engine::WordFilter filter{
      .length = static_cast<int>(arguments.integer("length", 1, engine::kMaxLength).value_or(0)),
      .isograms = arguments.has("isograms")};
  if (const auto merges = arguments.text("merge-letters"))
    filter.merges = engine::parse_letter_merges(*merges);
  const engine::WordList secrets = read_list(*arguments.text("words"), "--words", filter, files);
  filter.length = secrets.length;
  const auto more = arguments.text("guess-words");
  engine::Rules rules =
      engine::Rules::from_words(secrets.words, more ? read_list(*more, "--guess-words", filter, files).words
                                                    : std::vector<std::string>());
  rules.merges = filter.merges;
  return rules;
}

}  // namespace bullpen::commands
