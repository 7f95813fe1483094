FROM python:3.12-slim
COPY . /source
RUN pip install --no-cache-dir --prefer-binary --constraint /source/requirements.lock /source \
    && rm -r /source && useradd --create-home kabal
USER kabal
WORKDIR /home/kabal
ENTRYPOINT ["kabal"]
