#include "output/field_path.hpp"

#include "io/strings.hpp"
#include "output/document.hpp"

namespace bullpen::output {
namespace {

const Value* find_in_list(const List& list, std::string_view path, Prefer prefer);

// What `path` names if its first step is `name`, which leads to `value`. A name may hold dots of its own.
const Value* step(std::string_view name, const Value& value, std::string_view path, Prefer prefer) {
  if (!path.starts_with(name)) return nullptr;
  if (path.size() == name.size()) return &value;
  if (path[name.size()] != '.') return nullptr;
  path.remove_prefix(name.size() + 1);
  if (value.holds<Record>()) return find_path(value.record(), path, prefer);
  return value.holds<List>() ? find_in_list(value.list(), path, prefer) : nullptr;
}

const Value* find_in_list(const List& list, std::string_view path, Prefer prefer) {
  const std::string_view first = path.substr(0, path.find('.'));
  const std::int64_t place = io::parse_integer(first).value_or(-1);
  const Value* by_place =
      place >= 0 && place < std::ssize(list) ? step(first, list[place], path, prefer) : nullptr;
  if (by_place != nullptr && prefer == Prefer::place) return by_place;
  for (const Value& item : list) {
    const Value* label = label_of(item);
    if (const Value* found = label != nullptr ? step(Cell(*label).text, item, path, prefer) : nullptr)
      return found;
  }
  return by_place;
}

}  // namespace

const Value* label_of(const Value& item) {
  if (!item.holds<Record>()) return nullptr;
  const Value* name = item.record().find("name");
  return name != nullptr ? name : item.record().find("id");
}

const Value* find_path(const Record& record, std::string_view path, Prefer prefer) {
  for (const Field& field : record.fields()) {
    if (const Value* found = step(field.name, field.value, path, prefer)) return found;
  }
  return nullptr;
}

}  // namespace bullpen::output
