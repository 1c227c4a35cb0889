#include "translator/run/report.h"

#include <set>
#include <utility>

namespace stagecraft::run {
namespace {

template <class T>
T decode(std::string_view bytes) {
  T value = {};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

void add_detail(protocol::Item item, std::string_view bytes, Fault& fault) {
  using protocol::Item;
  switch (item) {
    case Item::Site:
      fault.site = decode<std::uint32_t>(bytes);
      break;
    case Item::Text:
      fault.text = bytes;
      break;
    case Item::TypeName:
      fault.type_name = bytes;
      break;
    case Item::Number:
      fault.number = decode<std::uint64_t>(bytes);
      break;
    case Item::Stack:
      fault.stacks.emplace_back();
      for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t))
        fault.stacks.back().push_back(decode<std::uint64_t>(bytes.substr(at)));
      break;
    case Item::Condition:
      fault.conditions.push_back(decode<protocol::Count>(bytes));
      break;
    case Item::VariableCount:
      fault.variable_counts.push_back(decode<protocol::Count>(bytes));
      break;
    case Item::BranchCount:
      fault.branch_counts.push_back(decode<protocol::Count>(bytes));
      break;
    case Item::Effect:
      fault.effect = decode<protocol::Effect>(bytes);
      break;
    default:
      fault.cause = decode<protocol::Cause>(bytes);
  }
}

}  // namespace

Report read_report(std::string_view stream) {
  using protocol::Item;
  struct Header {
    std::uint32_t item;
    std::uint32_t size;
  };
  Report report;
  std::set<std::string> files;
  Fault fault;
  while (stream.size() >= sizeof(Header)) {
    const auto header = decode<Header>(stream);
    const auto item = static_cast<Item>(header.item);
    const std::string_view bytes = stream.substr(sizeof header, header.size);
    stream.remove_prefix(sizeof header + bytes.size());
    if (item == Item::Finished) {
      report.finished = true;
    } else if (item == Item::MetWorld) {
      report.has_met_world = true;
    } else if (item == Item::FileRead) {
      // The kernel's own files are no input that a build could depend on.
      if (!bytes.starts_with("/proc/") && !bytes.starts_with("/sys/")) files.emplace(bytes);
    } else {
      add_detail(item, bytes, fault);
      if (item == Item::Trap) report.traps.push_back(std::exchange(fault, {}));
      if (item == Item::Effect) report.effects.push_back(std::exchange(fault, {}));
      if (item == Item::Failure) report.failure = std::exchange(fault, {});
    }
  }
  report.files_read.assign(files.begin(), files.end());
  return report;
}

}  // namespace stagecraft::run
