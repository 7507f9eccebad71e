package io.pixelsdb.pixels.contract;

class HdfsIT extends RemoteContract {
  @Override
  String root() {
    return RemoteStores.hdfsRoot();
  }
}
