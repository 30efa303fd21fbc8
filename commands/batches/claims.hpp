#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "commands/invocation.hpp"
#include "runtime/errors.hpp"

// Published figures, and how to recompute each. docs/formats.md has the file format.
namespace bullpen::commands {

inline constexpr std::size_t kMaxClaimsBytes = 1 << 20;

struct Claim {
  std::string text;
  std::string source;
  std::string command;              // may hold {n}, {words}, {guess-words} and {weights}
  std::vector<std::int64_t> sizes;  // the values of {n}; the command runs once for each
  std::vector<std::string> fields;  // paths into the result, such as "strategies.knuth.total"
  output::Value published;
  output::Value written;  // the same, with each real as its text
  bool slow = false;
  std::string weights;  // the JSON of {weights}

  bool needs_word_lists() const { return command.find("words}") != std::string::npos; }
};

struct WordListPaths {
  std::string secrets;
  std::string guesses;
};

// The text of claims.json.
std::string_view bundled_claims();

// Throws InputError, naming `source`, for a malformed file,
// and for a command that would do more than compute.
std::vector<Claim> parse_claims(std::string_view json, const std::string& source);

// The claim's runs, one for each value of {n}.
std::vector<Invocation> invocations_of(const Claim& claim, const WordListPaths& lists);

// What the claim's fields hold in a result: the value itself for one field, a list for more.
// Throws MissingField.
output::Value figures_in(const Claim& claim, const output::Record& result);
class MissingField : public InputError {
 public:
  using InputError::InputError;
};

// A published real holds to the digits that it has: 4.476 matches what rounds to it.
bool matches(const Claim& claim, const output::Value& figures);

}  // namespace bullpen::commands
