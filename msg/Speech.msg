# What a recogniser heard.
string text
float32 confidence      # that these are the words that were spoken
float32 age             # the seconds since the speaker began
