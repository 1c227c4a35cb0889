include("${CMAKE_CURRENT_LIST_DIR}/StagecraftTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/StagecraftStage.cmake")
