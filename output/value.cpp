#include "output/value.hpp"

#include "io/strings.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::output {

Record::Record() = default;
Record::Record(std::initializer_list<Field> fields) : fields_(fields) {}
Record::Record(const Record&) = default;
Record::Record(Record&&) noexcept = default;
Record& Record::operator=(const Record&) = default;
Record& Record::operator=(Record&&) noexcept = default;
Record::~Record() = default;

void Record::set(std::string_view name, Value value) {
  for (Field& field : fields_) {
    if (field.name != name) continue;
    field.value = std::move(value);
    return;
  }
  fields_.push_back({std::string(name), std::move(value)});
}

void Record::append(std::string name, Value value) { fields_.push_back({std::move(name), std::move(value)}); }

void Record::set_all(Record other) {
  for (Field& field : other.fields_) set(field.name, std::move(field.value));
}

void Record::reserve(std::size_t fields) { fields_.reserve(fields); }

const Value* Record::find(std::string_view name) const {
  for (const Field& field : fields_) {
    if (field.name == name) return &field.value;
  }
  return nullptr;
}

const Value& Record::at(std::string_view name) const {
  if (const Value* value = find(name)) return *value;
  throw InputError("the field {} is missing", io::in_quotes(name));
}

bool Record::operator==(const Record& other) const { return fields_ == other.fields_; }

template <class T>
const T& Value::get(const char* kind) const {
  if (const T* held = std::get_if<T>(&data_)) return *held;
  throw InputError("expected {} but found {}", kind, io::in_quotes(to_json(*this)));
}

bool Value::flag() const { return get<bool>("true or false"); }
std::int64_t Value::integer() const { return get<std::int64_t>("an integer"); }
double Value::number() const {
  return holds<std::int64_t>() ? static_cast<double>(integer()) : get<double>("a number");
}
const std::string& Value::text() const { return get<std::string>("a string"); }
const List& Value::list() const { return get<List>("a list"); }
const Record& Value::record() const { return get<Record>("an object"); }
bool Value::operator==(const Value& other) const { return data_ == other.data_; }

}  // namespace bullpen::output
