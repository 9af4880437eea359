# Built only for `./dev test windows`.
add_executable(keep_secret EXCLUDE_FROM_ALL keep_secret.cpp)
readerdesk_target(keep_secret)
target_link_libraries(keep_secret PRIVATE readerdesk_settings)
