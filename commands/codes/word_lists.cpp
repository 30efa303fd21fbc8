#include "commands/codes/word_lists.hpp"

#include <unistd.h>

#include "formats/words/word_list.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

constexpr const char* kSystemDictionary = "/usr/share/dict/words";

std::string read_list(const std::string& name, const char* option, Files& files) {
  if (name == "system" && files.in_memory(kSystemDictionary) == nullptr &&
      access(kSystemDictionary, R_OK) != 0) {
    throw InputError(
        "this machine has no dictionary at {}; install one (on Debian, wamerican) or name a file",
        kSystemDictionary);
  }
  return files.read(word_list_path(name), option, engine::kMaxWordListBytes);
}

}  // namespace

std::string word_list_path(const std::string& name) { return name == "system" ? kSystemDictionary : name; }

engine::Rules read_word_lists(const GameOptions& options, Files& files) {
  engine::WordFilter filter{.length = options.length.value_or(0),
                            .isograms = options.isograms,
                            .letter = options.letter.value_or(engine::Letter::code_point),
                            .column = options.column.value_or(""),
                            .has_weights = options.words_have_weights};
  if (options.merge_letters) filter.merges = engine::parse_letter_merges(*options.merge_letters);
  const std::string& path = *options.words;
  const std::optional<std::string>& more_path = options.guess_words;
  const std::string text = read_list(path, "--words", files);
  const std::string more_text = more_path ? read_list(*more_path, "--guess-words", files) : "";
  const auto parse = [&](const std::string& list, const std::string& name) {
    filter.drop_names = name == "system";
    return engine::parse_word_list(list, word_list_path(name), filter, files.control());
  };

  engine::WordList secrets = parse(text, path);
  filter.length = secrets.length;
  filter.is_turkish = secrets.is_turkish;
  const engine::WordList more = more_path ? parse(more_text, *more_path) : engine::WordList();
  // Both lists must spell alike, though only the longer may show that they are Turkish.
  filter.is_turkish = more.is_turkish;
  if (more.is_turkish && !secrets.is_turkish) secrets = parse(text, path);
  const auto add_note = [&](const engine::WordList& list, const std::string& name) {
    if (const std::string summary = list.summary(); !summary.empty())
      files.notes.push_back({word_list_path(name) + ": " + summary, list.notes.offers_an_option});
  };
  add_note(secrets, path);
  add_note(more, more_path.value_or(""));

  engine::Rules rules = engine::Rules::from_words(secrets.words, more.words, filter.letter);
  rules.merges = filter.merges;
  rules.has_final_sigma = secrets.has_final_sigma;
  return rules;
}

}  // namespace bullpen::commands
