#pragma once

#include <string_view>

#include "output/value.hpp"

// A path names one value inside a result, with dots between its steps. An item of a list goes by its place
// from 0 or by its label: strategies.0.total is strategies.knuth.total.
namespace bullpen::output {

// The `name` or the `id` of a record; null for anything else.
const Value* label_of(const Value& item);

// A question's id may be a number, so a step can fit one item's place and another's label. Claims have always
// meant the place, and sweeps the label.
enum class Prefer { place, label };

// Null if there is no such value.
const Value* find_path(const Record& record, std::string_view path, Prefer prefer);

}  // namespace bullpen::output
