#include "sweep/journal/plan.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::sweep {
namespace {

std::vector<std::string> texts_of(const output::Value& list) {
  return io::texts_of(list.list(), &output::Value::text);
}

}  // namespace

output::Record Plan::to_record() const {
  return {{"bullpen_sweep", kSweepFormat},
          {"command", command},
          {"parameters", parameters},
          {"where", where},
          {"keep", keep},
          {"shard", shard.index},
          {"shards", shard.count},
          {"inputs", inputs}};
}

Plan Plan::from_record(const output::Record& record) {
  if (const std::int64_t format = record.at("bullpen_sweep").integer(); format != kSweepFormat)
    throw InputError("it has the format {}, which needs a later release", format);
  const std::int64_t index = record.at("shard").integer();
  const std::int64_t count = record.at("shards").integer();
  if (index < 0 || index >= count || count > kMaxShards) throw InputError("it names an impossible shard");
  return {texts_of(record.at("command")),
          texts_of(record.at("parameters")),
          record.at("where").text(),
          record.at("keep").text(),
          {static_cast<int>(index), static_cast<int>(count)},
          record.at("inputs").text()};
}

std::vector<std::string> Plan::parameter_names() const {
  std::vector<std::string> names;
  for (const std::string_view definition : parameters)
    names.emplace_back(io::trim(definition.substr(0, definition.find('='))));
  return names;
}

std::string Plan::difference_from(const Plan& other) const {
  if (command != other.command) return "its command is " + io::in_quotes(io::join(command, " "));
  if (parameter_names() != other.parameter_names())
    return "its parameters are " + io::join(parameter_names(), ", ");
  if (keep != other.keep) return keep.empty() ? "it keeps every row" : "it keeps " + io::in_quotes(keep);
  if (shard != other.shard) return fmt::format("it is shard {}/{}", shard.index, shard.count);
  return "";
}

output::Record Totals::to_record() const {
  return {{"jobs", jobs}, {"errors", errors}, {"stopped", stopped}, {"rows", rows}};
}

Totals Totals::from_record(const output::Record& record) {
  const auto count = [&](const char* name) { return static_cast<std::uint64_t>(record.at(name).integer()); };
  return {count("jobs"), count("errors"), count("stopped"), count("rows")};
}

}  // namespace bullpen::sweep
