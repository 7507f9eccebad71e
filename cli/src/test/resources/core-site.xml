<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>fs.viewfs.mounttable.lake.linkFallback</name>
    <value>file:///</value>
  </property>
  <property>
    <name>fs.absent.impl</name>
    <value>example.AbsentFileSystem</value>
  </property>
</configuration>
