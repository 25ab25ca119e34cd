// Wine lacks an option for keep-alive, on which `fetch` would fail.
process.binding("tcp_wrap").TCP.prototype.setKeepAlive = () => 0;
