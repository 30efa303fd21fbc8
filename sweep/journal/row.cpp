#include "sweep/journal/row.hpp"

#include <algorithm>

#include "io/strings.hpp"
#include "output/document.hpp"
#include "output/field_path.hpp"
#include "runtime/errors.hpp"
#include "sweep/journal/digest.hpp"

namespace bullpen::sweep {
namespace {

using output::Field;
using output::label_of;
using output::List;
using output::Record;
using output::Value;

void add_columns(const Record& record, const std::string& prefix, const Value* label,
                 std::vector<Field>& columns) {
  for (const auto& [name, value] : record.fields()) {
    if (&value == label || (name == "stats" && !prefix.empty())) continue;
    if (value.holds<Record>()) {
      add_columns(value.record(), prefix + name + '.', nullptr, columns);
    } else if (value.holds<List>() && !value.list().empty() && std::ranges::all_of(value.list(), label_of)) {
      for (const Value& item : value.list()) {
        add_columns(item.record(), prefix + name + '.' + output::Cell(*label_of(item)).text + '.',
                    label_of(item), columns);
      }
    } else {
      columns.push_back({prefix + name, value});
    }
  }
}

}  // namespace

const char* status_name(Status status) {
  return status == Status::ok ? "ok" : status == Status::error ? "error" : "stopped";
}

Record Row::to_record() && {
  Record record;
  record.reserve(7);
  record.set("params", std::move(params));
  record.set("status", status_name(outcome.status));
  record.set("result", std::move(outcome.result));
  record.set("stats", std::move(outcome.stats));
  if (outcome.status != Status::ok) record.set("error", std::move(outcome.error));
  record.set("job", std::move(job));
  record.set("index", index);
  return record;
}

Row Row::from_record(const Record& record) {
  const std::string& name = record.at("status").text();
  const Status status = name == "ok" ? Status::ok : name == "error" ? Status::error : Status::stopped;
  if (name != status_name(status)) throw InputError(io::in_quotes(name) + " is no status of a row");
  return {record.at("params").record(),
          {status, record.at("result").record(), record.at("stats").record(),
           status == Status::ok ? "" : record.at("error").text()},
          record.at("job").text(),
          static_cast<std::uint64_t>(record.at("index").integer())};
}

std::vector<std::string> Row::param_texts() const {
  return io::texts_of(params.fields(), [&](const Field& field) { return output::Cell(field.value).text; });
}

std::uint64_t point_key(const std::vector<std::string>& texts) {
  Digest digest;
  for (const std::string& text : texts) digest.add(text);
  return digest.folded();
}

std::vector<Field> flatten(const Record& result) {
  std::vector<Field> columns;
  columns.reserve(result.fields().size());
  add_columns(result, "", nullptr, columns);
  return columns;
}

std::optional<long double> as_number(const Value& value) {
  if (value.holds<std::int64_t>()) return static_cast<long double>(value.integer());
  if (value.holds<double>()) return value.number();
  if (value.holds<List>() && value.list().size() == 1) return as_number(value.list().front());
  return std::nullopt;
}

Keep Keep::parse(std::string_view text) {
  if (text.size() <= 4 || !(text.starts_with("max:") || text.starts_with("min:")))
    throw InputError("--keep takes max:FIELD or min:FIELD, not {}", io::in_quotes(text));
  return {std::string(text.substr(4)), text.starts_with("max:")};
}

std::optional<long double> Keep::score(const Record& result) const {
  const Value* value = output::find_path(result, field, output::Prefer::label);
  if (value == nullptr) {
    std::vector<std::string> names;
    for (const Field& column : flatten(result)) names.push_back(column.name);
    throw InputError("--keep: the results have no field {}{}; choose from {}", io::in_quotes(field),
                     io::did_you_mean(field, names), io::join(names, ", "));
  }
  if (const auto number = as_number(*value)) return greatest ? *number : -*number;
  if (value->is_null() || (value->holds<List>() && value->list().empty())) return std::nullopt;
  throw InputError("--keep: the field {} holds {}, not one number; choose another", io::in_quotes(field),
                   io::in_quotes(output::Cell(*value).text));
}

}  // namespace bullpen::sweep
