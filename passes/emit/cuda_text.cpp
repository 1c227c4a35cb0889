#include "passes/emit/cuda_text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>

namespace stagecraft::emit {

std::string cuda_specifiers(const ir::Function& function, bool is_share) {
  if (is_share) return "static __device__ ";
  return function.is_entry ? "extern \"C\" __host__ __device__ " : "static __host__ __device__ ";
}

Lines cuda_constant(const std::string& name, const std::string& definition) {
  return {{0, "static __host__ __device__ auto& " + name + "() {"},
          {1, definition},
          {1, "return " + name + ";"},
          {0, "}\n"}};
}

Lines cuda_kernel(FunctionPrinter& entry, const std::string& entry_name, const std::string& share, Names& names) {
  const std::string kernel = names.take(entry_name + "_kernel");
  const std::string launcher = names.take(entry_name + "_launch");
  Names locals = names;
  for (const std::string& name : entry.parameter_names()) locals.reserve(name);
  std::vector<std::string> declared = entry.declared_parameters();
  std::vector<std::string> passed = entry.parameter_names();
  const std::string parameters = llvm::join(declared, ", ");
  const std::string arguments = llvm::join(passed, ", ");
  const std::string stream = locals.take("stream");
  const std::string error = locals.take("error");
  const std::string blocks = locals.take("blocks");
  const std::string threads = locals.take("threads");
  declared.push_back("cudaStream_t " + stream);
  passed.insert(passed.end(), {"blockIdx.x * blockDim.x + threadIdx.x", "gridDim.x * blockDim.x"});
  return {{0, "\n__global__ void " + kernel + "(" + parameters + ") {"},
          {1, share + "(" + llvm::join(passed, ", ") + ");"},
          {0, "}"},
          {0, "\nextern \"C\" cudaError_t " + launcher + "(" + llvm::join(declared, ", ") + ") {"},
          {1, llvm::formatv("int {0} = 0, {1} = 0;", blocks, threads)},
          {1, llvm::formatv("const cudaError_t {0} = cudaOccupancyMaxPotentialBlockSize(&{1}, &{2}, {3});", error,
                            blocks, threads, kernel)},
          {1, llvm::formatv("if ({0} != cudaSuccess) return {0};", error)},
          {1, llvm::formatv("{0}<<<{1}, {2}, 0, {3}>>>({4});", kernel, blocks, threads, stream, arguments)},
          {1, "return cudaGetLastError();"},
          {0, "}"}};
}

}  // namespace stagecraft::emit
