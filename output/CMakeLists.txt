bullpen_library(output PUBLIC bullpen::io PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
