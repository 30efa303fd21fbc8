#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "output/value.hpp"

namespace bullpen::sweep {

enum class Status : std::uint8_t { ok, error, stopped };
const char* status_name(Status status);

// What one job gave.
struct Outcome {
  Status status = Status::ok;
  output::Record result;
  output::Record stats;
  std::string error;  // why it failed or stopped
};

struct Row {
  output::Record params;
  Outcome outcome;
  std::string job;          // a digest of the command and its input files
  std::uint64_t index = 0;  // the point's place in the grid

  output::Record to_record() &&;
  // Throws InputError for anything else than a row.
  static Row from_record(const output::Record& record);

  std::vector<std::string> param_texts() const;
};

// Tells the points of one sweep apart, whatever their places in its grid.
std::uint64_t point_key(const std::vector<std::string>& texts);

// A result as columns: nested records give dotted names, as do lists of records that have a `name` or an
// `id`, such as strategies.knuth.total. Nested `stats` are left out, for they vary between runs.
std::vector<output::Field> flatten(const output::Record& result);

// A number, or a list of one number. Long doubles hold every 64-bit integer.
std::optional<long double> as_number(const output::Value& value);

// --keep max:FIELD or min:FIELD.
struct Keep {
  std::string field;
  bool greatest = true;

  static Keep parse(std::string_view text);
  // The field, negated for `min`, so that more is better; nothing if it is null or an empty list.
  // Throws InputError if the result has no such field, or if it is no number.
  std::optional<long double> score(const output::Record& result) const;
};

}  // namespace bullpen::sweep
