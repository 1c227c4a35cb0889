# From the project's root: rattler-build build --recipe cmake/conda -c conda-forge
context:
  llvm: "22"

package:
  name: stagecraft
  version: 0.1.0

source:
  path: ../..

build:
  skip: target_platform != "linux-64"
  script:
    - cmake -S . -B conda-build -G Ninja ${CMAKE_ARGS} -DCMAKE_BUILD_TYPE=Release -DSTAGECRAFT_TESTS=OFF
      -DLLVM_DIR="${PREFIX}/lib/cmake/llvm" -DSTAGECRAFT_CLANG=../bin/clang++
    - cmake --build conda-build --parallel "${CPU_COUNT}"
    - cmake --install conda-build

requirements:
  build:
    - cmake
    - gxx_linux-64 14.*
    - ninja
    - sysroot_linux-64 2.34.*
  host:
    - clangdev ${{ llvm }}.*
    - isl
    - libboost-devel
    - llvmdev ${{ llvm }}.*
  run:
    - clangxx ${{ llvm }}.*
    - isl
    - lld ${{ llvm }}.*

tests:
  - files:
      source:
        - examples/power/power.cpp
    requirements:
      run:
        - gxx
    script:
      - stagecraft check examples/power/power.cpp --compiler g++
      - stagecraft check examples/power/power.cpp --compiler clang++

about:
  summary: A staging translator for C++
