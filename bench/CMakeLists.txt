enable_language(CXX)

add_executable(lemon_peer lemon_peer.cpp)
target_compile_features(lemon_peer PRIVATE cxx_std_11)
target_link_libraries(lemon_peer PRIVATE toyshift_static)

add_executable(time_toyshift time_toyshift.c)
target_compile_definitions(time_toyshift PRIVATE _GNU_SOURCE)
target_link_libraries(time_toyshift PRIVATE toyshift_static)

add_executable(do_nothing do_nothing.c)
