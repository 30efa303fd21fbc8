#include "commands/codes/word_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "engine/words/word_list.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

constexpr const char* kSystemDictionary = "/usr/share/dict/words";

std::string read_list(const std::string& name, const char* option, Files& files) {
  if (name == "system" && files.in_memory(kSystemDictionary) == nullptr &&
      access(kSystemDictionary, R_OK) != 0) {
    throw InputError(
        fmt::format("this machine has no dictionary at {}; install one (on Debian, wamerican) or name a file",
                    kSystemDictionary));
  }
  return files.read(word_list_path(name), option, engine::kMaxWordListBytes);
}

}  // namespace

std::string word_list_path(const std::string& name) { return name == "system" ? kSystemDictionary : name; }

engine::Rules read_word_options(const Arguments& arguments, Files& files) {
  engine::WordFilter filter{
      .length = static_cast<int>(arguments.integer("length", 1, engine::kMaxLength).value_or(0)),
      .isograms = arguments.has("isograms")};
  if (const auto merges = arguments.text("merge-letters"))
    filter.merges = engine::parse_letter_merges(*merges);
  filter.column = arguments.text("column").value_or("");
  const std::string path = *arguments.text("words");
  const auto more_path = arguments.text("guess-words");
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
  if (!secrets.summary().empty()) files.notes.push_back(word_list_path(path) + ": " + secrets.summary());
  if (!more.summary().empty()) files.notes.push_back(word_list_path(*more_path) + ": " + more.summary());

  engine::Rules rules = engine::Rules::from_words(secrets.words, more.words);
  rules.merges = filter.merges;
  rules.has_final_sigma = secrets.has_final_sigma;
  return rules;
}

}  // namespace bullpen::commands
