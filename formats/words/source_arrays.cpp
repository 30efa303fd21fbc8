// Arrays in JavaScript, Python, C and their like. No language is parsed: a bracket that follows an
// assignment, or that starts a line, is tried as a literal made of strings, numbers and further brackets.

#include <algorithm>
#include <cctype>
#include <optional>

#include "formats/words/entry_table.hpp"
#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using output::Value;

constexpr int kMaxNesting = 16;
constexpr std::string_view kQuotes = "\"'`";
constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";

bool is_in_name(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '$';
}

void skip_past(std::string_view& text, std::string_view end) {
  const std::size_t at = text.find(end);
  text.remove_prefix(at == std::string::npos ? text.size() : at + end.size());
}

void skip_blanks_and_comments(std::string_view& text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    if (!text.starts_with('#') && !text.starts_with("//") && !text.starts_with("/*")) return;
    skip_past(text, text.starts_with("/*") ? "*/" : "\n");
  }
}

class Literal {
 public:
  Literal(std::string_view text, const RunControl& control) : rest(text), control_(control) {}

  std::string_view rest;
  std::size_t strings = 0;  // read so far

  // Nothing if the text does not start with a literal.
  std::optional<Value> take(int nesting = 0) {
    control_.throw_if_stopped();
    skip_blanks_and_comments(rest);
    if (rest.empty() || nesting > kMaxNesting) return std::nullopt;
    if (const std::size_t kind = kOpeners.find(rest[0]); kind != std::string::npos)
      return take_group(kClosers[kind], nesting);
    if (kQuotes.find(rest[0]) != std::string::npos) return take_string();
    const auto end =
        std::ranges::find_if(rest, [](char c) { return !is_in_name(c) && c != '.' && c != '-'; });
    const std::string_view word(rest.begin(), end);
    rest.remove_prefix(word.size());
    // A prefix, as in Python's u'crane' and C's L"crane".
    if (word.size() <= 2 && (rest.starts_with('"') || rest.starts_with('\''))) return take_string();
    if (word.empty()) return std::nullopt;
    // A name is a key, or a constant such as true or NULL.
    skip_blanks_and_comments(rest);
    return !std::isalpha(static_cast<unsigned char>(word[0])) || rest.starts_with(':') ? Value(word)
                                                                                       : Value();
  }

 private:
  bool take_sign(std::string_view sign) {
    skip_blanks_and_comments(rest);
    if (!rest.starts_with(sign)) return false;
    rest.remove_prefix(sign.size());
    return true;
  }

  // Escapes are JSON's, so the string is handed to that parser.
  std::optional<Value> take_string() {
    std::string json = "\"";
    for (std::size_t i = 1; i < rest.size() && rest[i] != '\n'; ++i) {
      if (rest[i] == rest[0]) {
        rest.remove_prefix(i + 1);
        ++strings;
        try {
          return output::parse_json(json + '"', "");
        } catch (const InputError&) {
          return std::nullopt;
        }
      }
      const bool is_escape = rest[i] == '\\' && i + 1 < rest.size();
      i += is_escape ? 1 : 0;
      if (rest[i] == '"' || (is_escape && rest[i] != '\'')) json += '\\';
      json += rest[i];
    }
    return std::nullopt;
  }

  std::optional<Value> take_group(char closer, int nesting) {
    rest.remove_prefix(1);
    output::List items;
    output::Record fields;
    while (!take_sign({&closer, 1})) {
      std::optional<Value> item = take(nesting + 1);
      if (item && item->holds<std::string>() && (take_sign(":") || take_sign("=>"))) {
        std::optional<Value> value = take(nesting + 1);
        if (!value) return std::nullopt;
        fields.append(item->text(), std::move(*value));
      } else if (item) {
        items.push_back(std::move(*item));
      }
      if (!item || (!take_sign(",") && !rest.starts_with(closer))) return std::nullopt;
    }
    return fields.fields().empty() ? Value(std::move(items)) : Value(std::move(fields));
  }

  const RunControl& control_;
};

// The name that the text before a bracket gives it: "words" in `const words: string[] =` and `char* words[]
// =`, and "" at the start of a line. Nothing if no array would stand there.
std::optional<std::string> name_before(std::string_view before) {
  constexpr std::size_t kMostBytes = 200;
  before = before.substr(before.size() - std::min(before.size(), kMostBytes));
  if (io::trim(before).ends_with('=')) before = io::trim(before);
  std::string_view line = io::trim(before.substr(before.rfind('\n') + 1));
  if (line.empty() || line == "c" || line.ends_with("default") || line.ends_with("return")) return "";
  const std::size_t equals = line.find("<-") != std::string::npos ? line.rfind("<-") : line.rfind('=');
  if (equals == std::string::npos && !line.ends_with(':')) return std::nullopt;
  // In one line of minified code, the name follows the last value.
  line = line.substr(0, equals);
  const std::size_t colon = line.rfind(':');
  line = line.substr(0, colon > 0 && colon < line.size() && line[colon - 1] != ':' ? colon : line.size());
  if (io::trim(line).ends_with(']')) line = line.substr(0, line.rfind('['));
  while (!line.empty() && !is_in_name(line.back())) line.remove_suffix(1);
  return std::string(std::find_if_not(line.rbegin(), line.rend(), is_in_name).base(), line.end());
}

// Takes `"crane slate".split()` off the front of the text, as a list of its words.
std::optional<Value> take_split_string(std::string_view& text) {
  const std::string_view quote = text.substr(0, text.starts_with(std::string(3, text[0])) ? 3 : 1);
  const std::size_t end = text.find(quote, quote.size());
  if (end == std::string::npos || !text.substr(end + quote.size()).starts_with(".split("))
    return std::nullopt;
  const std::vector<std::string> words =
      io::split_words(text.substr(quote.size(), end - quote.size()), " \n\t,");
  text.remove_prefix(end + quote.size());
  skip_past(text, ")");
  return Value(output::List(words.begin(), words.end()));
}

}  // namespace

output::Record read_source_arrays(std::string_view text, std::string_view source, const RunControl& control) {
  output::Record arrays;
  if (text.find_first_of(kOpeners) == std::string::npos) return arrays;
  output::List unnamed;
  output::Record with_bare_keys;  // as in {crane: true}; beside quoted words, these are more likely settings
  std::string_view rest = text;
  for (skip_blanks_and_comments(rest); !rest.empty(); skip_blanks_and_comments(rest)) {
    const std::string_view before = text.substr(0, text.size() - rest.size());
    const bool is_assigned =
        io::trim(before.substr(before.size() - std::min<std::size_t>(before.size(), 8))).ends_with('=');
    if (is_assigned && kQuotes.find(rest[0]) != std::string::npos) {
      if (std::optional<Value> words = take_split_string(rest)) {
        arrays.append(name_before(before).value_or(""), std::move(*words));
        continue;
      }
    }
    const auto name = kOpeners.find(rest[0]) != std::string::npos ? name_before(before) : std::nullopt;
    Literal literal(rest, control);
    std::optional<Value> value = name || rest[0] == '"' ? literal.take() : std::nullopt;
    if (name && !value && literal.strings > 1) {
      throw InputError("{}:{}: the array breaks off here; close it, or leave only quoted words in it", source,
                       std::count(text.begin(), text.end() - literal.rest.size(), '\n') + 1);
    }
    // One string after a name is a call or an index, as in require("fs").
    const bool is_call = literal.strings == 1 && !before.empty() && is_in_name(before.back());
    // Round brackets after "=" may be those of an equation.
    const bool lists_numbers =
        is_assigned && rest[0] != '(' && value && value->holds<output::List>() && value->list().size() > 1;
    if (name && value && (literal.strings > 0 || lists_numbers) && !is_call)
      name->empty() ? unnamed.push_back(std::move(*value)) : arrays.append(*name, std::move(*value));
    else if (name && value && value->holds<output::Record>())
      with_bare_keys.append(*name, std::move(*value));
    rest = value ? literal.rest : rest.substr(1);
  }
  if (!unnamed.empty()) arrays.append("", unnamed.size() == 1 ? unnamed[0] : Value(std::move(unnamed)));
  return arrays.fields().empty() ? with_bare_keys : arrays;
}

}  // namespace bullpen::engine
