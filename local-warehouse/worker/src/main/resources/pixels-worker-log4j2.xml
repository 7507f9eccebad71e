<?xml version="1.0" encoding="UTF-8"?>
<!-- The parent sends a child's standard error to the log file. -->
<Configuration status="error">
  <Appenders>
    <Console name="stderr" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{ISO8601} %p %c{1}: %m%n%ex" charset="UTF-8"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="${env:PIXELS_LOG_LEVEL:-warn}">
      <AppenderRef ref="stderr"/>
    </Root>
  </Loggers>
</Configuration>
