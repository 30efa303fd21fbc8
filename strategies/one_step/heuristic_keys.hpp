#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "expression/expression.hpp"

// The text of a heuristic, parsed.
namespace bullpen::strategies::heuristic {

inline constexpr std::size_t kMaxKeys = 8;
inline constexpr std::size_t kMaxSums = 8;
// Fine enough to order splits as real numbers do, and it leaves room to multiply an entropy by thousands.
inline constexpr std::int64_t kBit = std::int64_t{1} << 32;

enum Variable {
  // Of a guess's split:
  kLargest,
  kParts,
  kSingles,
  kSquares,
  kEntropy,
  kPossible,
  // Of the position:
  kSecrets,
  kTurn,
  kWeight,
  // Of one part, inside sum(…):
  kPartSize,
  kPartWeight,
  kPartEntropy,
  kReply,
  kBulls,
  kCows,
  // In a key, each sum(…) stands as a variable of its own.
  kFirstSum,
  kVariables = kFirstSum + kMaxSums
};
const std::string& name_of(std::size_t variable);

struct Formula {
  std::string key;  // the text of the key that it is, or stands in
  expression::Expression expression;
  std::bitset<kVariables> uses;

  bool uses_any(Variable first, Variable last) const;
};

struct Rule {
  std::string name;
  std::vector<Formula> keys;
  std::vector<Formula> terms;  // of the sums
  std::bitset<kVariables> uses;
};

// Reads "NAME=KEY; KEY…". Throws InputError.
Rule parse_rule(std::string_view definition);

}  // namespace bullpen::strategies::heuristic
